#pragma once

#include "game/view/draw/box.hpp"

namespace vigil::view {

/// Maps tiles to the window's pixels. It follows a point, or is free and stays where it is put.
class camera {
public:
    explicit camera(vec2 window_size = {1280, 720}) : window_size_(window_size) {}

    vec2 to_screen(vec2 world) const { return origin() + world * pixels_per_tile(); }
    vec2 to_world(vec2 pixel) const { return (pixel - origin()) / pixels_per_tile(); }
    /// What the window shows, in tiles.
    box visible() const { return {to_world({}), to_world(window_size_)}; }
    float pixels_per_tile() const;
    /// What to multiply sizes designed for 1280 x 720 by.
    float interface_scale() const;

    vec2 window_size() const { return window_size_; }
    vec2 centre() const { return centre_; }
    /// 1 is the usual view, whatever the window's size; more is closer.
    float zoom() const { return zoom_; }
    bool is_free() const { return free_; }

    void resize(vec2 window_size) { window_size_ = window_size; }
    void set_free(bool free) { free_ = free; }
    void set_zoom(float zoom);
    void jump_to(vec2 world) { centre_ = world; }
    /// Drags the world by that many pixels, and frees the camera.
    void pan(vec2 pixels);
    /// Keeps what is under `pixel` there.
    void zoom_at(vec2 pixel, float factor);
    /// Shows the whole of `world` within a part of the window.
    void fit(const box& world, const box& pixels);
    /// Eases `target` towards the middle of `pixels`, showing little beyond `map`. It does nothing while
    /// free. With infinite `seconds` it arrives at once.
    void follow(vec2 target, const box& map, const box& pixels, float seconds);

private:
    /// Where tile (0, 0) is. It and the tile size are whole pixels, so that scenery stays crisp as it
    /// scrolls.
    vec2 origin() const;
    /// The point in the middle of `pixels`, before that rounding.
    vec2 middle_of(const box& pixels) const;

    vec2 window_size_;
    vec2 centre_;
    float zoom_ = 1;
    bool free_ = false;
};

} // namespace vigil::view
