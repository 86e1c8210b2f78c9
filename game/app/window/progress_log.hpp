#pragma once

#include "game/platform/desktop/event.hpp"
#include "game/tools/gui/gui.hpp"
#include "game/tools/overlay/overlay.hpp"
#include "game/view/draw/camera.hpp"
#include "game/world/state.hpp"

#include <optional>
#include <string>
#include <vector>

namespace vigil::app {

/// Debug lines that tell a script driving the window when its input has taken effect, and where the map is.
class progress_log {
public:
    void count(const platform::event& event);
    /// Call after each frame. There is no `overlay` before the first match.
    void report(const view::camera& camera, const tools::overlay* overlay);
    /// Call last after each frame. At the trace level it lists the widgets whenever they have come to rest.
    void report(tools::gui& gui, std::uintptr_t window_id);
    /// Says where the player is, whenever that has changed by a quarter of a tile.
    void report(const world::state& world);

private:
    long releases_ = 0;
    long releases_reported_ = 0;
    std::uintptr_t window_id_ = 0;
    std::optional<vec2> player_;
    vec2 centre_;
    float tile_size_ = 0;
    std::string camera_line_;
    std::string overlay_line_;
    std::string widgets_line_;
    std::vector<vec2> widget_corners_;
    /// Since the gui last had input waiting.
    int quiet_frames_ = 0;
};

} // namespace vigil::app
