#pragma once

#include "game/platform/desktop/keys.hpp"

#include <vigil/vec2.hpp>

#include <optional>

namespace vigil::platform {

enum class event_kind : std::uint8_t {
    key_pressed,
    key_released,
    text_entered,
    mouse_moved,
    mouse_left,
    mouse_pressed,
    mouse_released,
    wheel_turned,
    pad_pressed,
    pad_released,
    left_stick_moved,
    right_stick_moved,
    pad_removed,
    focus_gained,
    focus_lost,
    closed,
};

/// Something that the user did, the same with every version of SFML.
struct event {
    event_kind kind = event_kind::closed;
    /// The button, or the key as the user's layout names it. This is for shortcuts, such as Ctrl+Z.
    key code = key::none;
    /// The button, or the key that is in the same place on a US keyboard. This is for playing.
    key position = code;
    bool control = false;
    bool shift = false;
    /// The key is being held down.
    bool repeats = false;
    char32_t character = 0;
    /// Where the mouse is.
    vec2 pixel;
    /// How far the wheel turned, or where a stick is, from -1 to 1.
    vec2 amount;

    bool presses(key which) const { return is_press() && code == which; }
    bool is_press() const {
        return kind == event_kind::key_pressed || kind == event_kind::mouse_pressed ||
               kind == event_kind::pad_pressed;
    }
    bool is_release() const {
        return kind == event_kind::key_released || kind == event_kind::mouse_released ||
               kind == event_kind::pad_released;
    }
    /// Where the mouse is, if this moves it or presses one of its buttons.
    std::optional<vec2> pointed() const {
        return kind == event_kind::mouse_moved || kind == event_kind::mouse_pressed ? std::optional(pixel)
                                                                                    : std::nullopt;
    }
};

} // namespace vigil::platform
