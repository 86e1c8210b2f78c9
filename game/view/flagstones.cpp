#include "game/view/flagstones.hpp"

#include "game/view/box.hpp"
#include "game/view/palette.hpp"
#include "game/view/variation.hpp"

#include <vector>

namespace vigil::view {
namespace {

/// Smooth noise from -0.5 to 0.5 that repeats with the pattern.
float mottle(vec2 at, int cells_per_tile) {
    const vec2 scaled = at * static_cast<float>(cells_per_tile);
    const int x = static_cast<int>(scaled.x);
    const int y = static_cast<int>(scaled.y);
    const int period = cells_per_tile * flagstone_period;
    const auto row = [&](int index) {
        const float left = scatter(x, index % period, cells_per_tile);
        const float right = scatter((x + 1) % period, index % period, cells_per_tile);
        return left + (right - left) * (scaled.x - static_cast<float>(x));
    };
    const float top = row(y);
    return top + (row(y + 1) - top) * (scaled.y - static_cast<float>(y)) - 0.5F;
}

/// Each tile is one slab, or is cut in halves or quarters.
box slab_at(vec2 at) {
    const vec2 corner{std::floor(at.x), std::floor(at.y)};
    const float cut = scatter(static_cast<int>(at.x), static_cast<int>(at.y), 1);
    const bool across = cut > 0.34F && cut < 0.8F;
    const vec2 size{cut > 0.58F ? 0.5F : 1.F, across ? 0.5F : 1.F};
    const vec2 within = at - corner;
    return box::at(corner + vec2{within.x >= size.x ? size.x : 0, within.y >= size.y ? size.y : 0}, size);
}

colour stone_at(vec2 at, float pixel) {
    const box slab = slab_at(at);
    const int key_x = static_cast<int>(slab.low.x * 2);
    const int key_y = static_cast<int>(slab.low.y * 2);
    const float grain = mottle(at, 14);

    constexpr float corner_radius = 0.06F;
    const vec2 from_centre = at - slab.centre();
    const vec2 beyond{std::abs(from_centre.x) - slab.size().x / 2 + corner_radius,
                      std::abs(from_centre.y) - slab.size().y / 2 + corner_radius};
    const float depth = corner_radius - length({std::max(beyond.x, 0.F), std::max(beyond.y, 0.F)}) -
                        std::min(std::max(beyond.x, beyond.y), 0.F) + grain * 0.014F;
    const bool faces_light = beyond.x > beyond.y ? from_centre.x < 0 : from_centre.y < 0;
    const float bevel = (1 - ramp(depth, 0.02F, 0.07F)) * (faces_light ? 0.06F : -0.05F);

    const float face = 0.85F + 0.09F * (scatter(key_x, key_y, 2) - 0.5F) + 0.06F * mottle(at, 1) +
                       0.05F * mottle(at, 4) + 0.04F * grain + bevel;
    constexpr float grout = 0.66F;
    const float value = 255 * (grout + (face - grout) * ramp(depth, 0.014F - pixel / 2, 0.014F + pixel / 2));
    const float warmth = 0.05F * (scatter(key_x, key_y, 3) - 0.5F);
    return {to_channel(value * (1 + warmth / 2)), to_channel(value), to_channel(value * (1 - warmth))};
}

} // namespace

sf::Texture make_flagstones(int pixels_per_tile) {
    const auto side = static_cast<unsigned>(pixels_per_tile * flagstone_period);
    const float pixel = 1 / static_cast<float>(pixels_per_tile);
    std::vector<colour> pixels;
    pixels.reserve(std::size_t{side} * side);
    for (unsigned y = 0; y < side; ++y) {
        for (unsigned x = 0; x < side; ++x) {
            pixels.push_back(
                stone_at(vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * pixel, pixel));
        }
    }
    sf::Texture texture;
    texture.create(side, side);
    texture.update(reinterpret_cast<const sf::Uint8*>(pixels.data()));
    texture.setSmooth(true);
    return texture;
}

} // namespace vigil::view
