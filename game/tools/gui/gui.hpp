#pragma once

#include "game/platform/desktop/event.hpp"

#include <vigil/ui/context.hpp>

#include <functional>
#include <memory>

namespace sf {

class RenderTarget;
} // namespace sf

namespace vigil::tools {

/// Dear ImGui in the game's style. A window has one, shared by the overlay and the editors, which draw
/// between `begin_frame` and `render`. Frames can be built with no display; only `render` needs OpenGL.
class gui {
public:
    gui();
    gui(const gui&) = delete;
    gui& operator=(const gui&) = delete;
    ~gui();

    /// True when the event was meant for a panel or a text field, so that nothing else should act on it.
    /// Releases are never taken.
    bool handle(const platform::event& event);

    /// A text field or a dialog has the keyboard.
    bool wants_keyboard() const;

    /// Whether a panel, a menu or a dialog would get a click at this pixel.
    bool covers(vec2 pixel) const;

    /// Events that came faster than frames.
    bool has_input_waiting() const;
    /// Call between frames, before asking about unsaved work. A field stores its text only as it is drawn.
    void store_typing(const std::function<void()>& draw_frame) const;
    ui::context& context();

    void begin_frame(vec2 window_size, float seconds_since_last);

    /// Ends the frame and returns the number of draw calls that it holds.
    int end_frame();

    /// Ends the frame, draws it, and returns the number of draw calls made.
    int render(sf::RenderTarget& target);

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

} // namespace vigil::tools
