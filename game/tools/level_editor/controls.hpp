#pragma once

#include "game/platform/desktop/event.hpp"
#include "game/tools/level_editor/panels.hpp"
#include "game/view/draw/camera.hpp"

namespace vigil::tools {

/// Turns the window's events into the workbench's actions and the camera's movement.
class editor_controls {
public:
    explicit editor_controls(view::camera& camera) : camera_(camera) {}

    editor_command handle(const platform::event& event, level_workbench& bench);

    /// In tiles, while the pointer is over the map's part of the window.
    std::optional<vec2> pointer() const;

private:
    editor_command press_key(const platform::event& key, level_workbench& bench);
    void press_button(platform::key button, level_workbench& bench);

    view::camera& camera_;
    vec2 pixel_{-1, -1};
    bool shift_ = false;
    bool panning_ = false;
};

} // namespace vigil::tools
