#include "game/app/window/progress_log.hpp"

#include <vigil/json/write.hpp>

#include <spdlog/spdlog.h>

#include <utility>

namespace vigil::app {

void progress_log::count(const platform::event& event) {
    if (event.is_release() || event.kind == platform::event_kind::wheel_turned) {
        ++releases_;
        quiet_frames_ = 0;
    }
}

void progress_log::report(const world::state& world) {
    const vec2 at = world.player().position;
    if (!player_ || distance(*player_, at) >= 0.25F) {
        player_ = at;
        spdlog::debug("player: at {:.2f} {:.2f}, tick {}", at.x, at.y, world.now);
    }
}

void progress_log::report(const view::camera& camera, const tools::overlay* overlay) {
    if (!spdlog::should_log(spdlog::level::debug)) {
        return;
    }
    if (const std::string summary = overlay != nullptr ? overlay->summary() : "";
        std::exchange(overlay_line_, summary) != summary) {
        spdlog::debug("overlay: {}", summary);
    }
    const float tile_size = camera.pixels_per_tile();
    const float pixels_moved = distance(std::exchange(centre_, camera.centre()), camera.centre()) * tile_size;
    const bool at_rest = std::exchange(tile_size_, tile_size) == tile_size && pixels_moved < 0.05F;
    const vec2 origin = camera.to_screen({});
    const std::string line =
        at_rest ? fmt::format("origin {} {}, tile {}", origin.x, origin.y, tile_size) : "moving";
    if (std::exchange(camera_line_, line) != line) {
        spdlog::debug("camera: {}", line);
    }
}

void progress_log::report(tools::gui& gui, std::uintptr_t window_id) {
    gui.context().lists_widgets = spdlog::should_log(spdlog::level::trace);
    json::array widgets;
    std::vector<vec2> corners;
    for (const auto& [name, place] : gui.context().widgets) {
        widgets.emplace_back(json::array{name, place.low, place.high});
        corners.push_back(place.low);
    }
    const bool at_rest = std::exchange(widget_corners_, corners) == corners;
    if (const std::string line = at_rest ? json::to_compact(widgets) : "moving";
        std::exchange(widgets_line_, line) != line) {
        spdlog::trace("widgets: {}", line);
    }
    // A click's effects show on the frame after it, and the keyboard moves on the one after that.
    quiet_frames_ = gui.has_input_waiting() ? 0 : std::min(quiet_frames_ + 1, 4);
    if (quiet_frames_ == 4 && std::exchange(releases_reported_, releases_) != releases_) {
        spdlog::debug("releases handled: {}", releases_);
    }
    if (std::exchange(window_id_, window_id) != window_id) {
        spdlog::debug("window ready: {}", window_id);
    }
}

} // namespace vigil::app
