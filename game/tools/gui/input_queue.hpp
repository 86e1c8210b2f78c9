#pragma once

#include "game/platform/desktop/event.hpp"

#include <deque>

namespace vigil::tools {

/// Hands the window's events to Dear ImGui. It samples buttons once a frame, so a click or a key stroke that
/// falls inside one slow frame is spread over several.
class input_queue {
public:
    /// Needs a current ImGui context.
    input_queue();

    void push(const platform::event& event) { waiting_.push_back(event); }
    bool empty() const { return waiting_.empty(); }

    /// Call once before each frame.
    void deliver();

private:
    std::deque<platform::event> waiting_;
};

/// Whether a key press means something to a text field or an editor, other than a letter to type.
bool is_editing_key(const platform::event& event);

} // namespace vigil::tools
