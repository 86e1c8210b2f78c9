#pragma once

#include <vigil/vec2.hpp>

#include <SFML/Window/Event.hpp>

#include <optional>

namespace vigil::view {

/// Of a move, a button or a turn of the wheel.
template <class MouseEvent>
vec2 pixel_of(const MouseEvent& event) {
    return {static_cast<float>(event.x), static_cast<float>(event.y)};
}

/// Where the mouse is, for an event that moves it or presses a button.
inline std::optional<vec2> pointed_pixel(const sf::Event& event) {
    if (event.type == sf::Event::MouseMoved) {
        return pixel_of(event.mouseMove);
    }
    return event.type == sf::Event::MouseButtonPressed ? std::optional(pixel_of(event.mouseButton))
                                                       : std::nullopt;
}

inline bool is_click(const sf::Event& event) {
    return event.type == sf::Event::MouseButtonPressed && event.mouseButton.button == sf::Mouse::Left;
}

} // namespace vigil::view
