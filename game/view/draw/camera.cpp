#include "game/view/draw/camera.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

constexpr vec2 design_size{1280, 720};
constexpr float design_tile = 44;
constexpr float farthest_zoom = 0.004F;
constexpr float closest_zoom = 4;
/// Tiles shown past the map's edge. There are more above and below, so that the HUD never hides the last row.
constexpr vec2 map_margin{0.75F, 2.5F};
constexpr float follow_rate = 5;

/// A small window shows less of the map, so that figures can still be told apart.
float design_ratio(vec2 window_size) {
    return std::max(0.5F, std::min(window_size.x / design_size.x, window_size.y / design_size.y));
}

/// A map narrower than the view is centred.
float keep_inside(float wanted, float low, float high, float half_view) {
    return high - low <= 2 * half_view ? (low + high) / 2
                                       : std::clamp(wanted, low + half_view, high - half_view);
}

} // namespace

float camera::pixels_per_tile() const {
    const float exact = design_tile * design_ratio(window_size_) * zoom_;
    return exact >= 8 ? std::floor(exact + 1e-3F) : exact;
}

vec2 camera::origin() const {
    return whole_pixels(window_size_ / 2 - centre_ * pixels_per_tile());
}

vec2 camera::middle_of(const box& pixels) const {
    return centre_ + (pixels.centre() - window_size_ / 2) / pixels_per_tile();
}

float camera::interface_scale() const {
    // Text grows more slowly than the world, since a large window is also for seeing more.
    const float ratio = design_ratio(window_size_);
    return ratio > 1 ? 1 + (ratio - 1) * 0.7F : std::max(ratio, 0.6F);
}

void camera::set_zoom(float zoom) {
    zoom_ = std::clamp(zoom, farthest_zoom, closest_zoom);
}

void camera::pan(vec2 pixels) {
    centre_ -= pixels / pixels_per_tile();
    free_ = true;
}

void camera::zoom_at(vec2 pixel, float factor) {
    const vec2 before = to_world(pixel);
    set_zoom(zoom_ * factor);
    centre_ += before - to_world(pixel);
}

void camera::fit(const box& world, const box& pixels) {
    const float wanted = std::min(pixels.size().x / world.size().x, pixels.size().y / world.size().y);
    set_zoom(wanted / (design_tile * design_ratio(window_size_)));
    centre_ += world.centre() - middle_of(pixels);
}

void camera::follow(vec2 target, const box& map, const box& pixels, float seconds) {
    if (free_) {
        return;
    }
    const vec2 half_view = pixels.size() / (2 * pixels_per_tile());
    // A map that only just fits is shown whole.
    const vec2 margin{map.size().x <= 2 * half_view.x ? 0 : map_margin.x, map_margin.y};
    const box limits{map.low - margin, map.high + margin};
    const vec2 goal{keep_inside(target.x, limits.low.x, limits.high.x, half_view.x),
                    keep_inside(target.y, limits.low.y, limits.high.y, half_view.y)};
    centre_ += (goal - middle_of(pixels)) * (1 - std::exp(-follow_rate * seconds));
}

} // namespace vigil::view
