#pragma once

#include <SFML/Window/Event.hpp>

#include <deque>

namespace vigil::tools {

/// Hands the window's events to Dear ImGui. It samples buttons once a frame, so a click or a key stroke that
/// falls inside one slow frame is spread over several.
class input_queue {
public:
    /// Needs a current ImGui context.
    input_queue();

    void push(const sf::Event& event);

    /// Call once before each frame.
    void deliver();

private:
    std::deque<sf::Event> waiting_;
};

/// Whether Escape went down on this frame, in a text field, a menu or a dialog.
bool escape_pressed();

} // namespace vigil::tools
