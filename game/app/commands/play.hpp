#pragma once

#include "game/app/exit_status.hpp"

#include <cstdint>
#include <string>

namespace vigil::match {
struct recorded_match;
}

namespace vigil::app {

/// What `vigil play` and `vigil replay` have in common.
struct window_options {
    /// Width and height in pixels.
    /// Empty for the usual size.
    std::string size;
    bool full_screen = false;
    bool mute = false;
    bool overlay = false;
    /// The NPC whose tree the overlay starts on. It turns the overlay on.
    std::string select;
    /// Seconds of the match to run before the first frame.
    double at = 0;
    /// Where to save that frame, in place of opening a window.
    std::string screenshot;
};

struct play_options {
    std::string level = "demo";
    std::uint64_t seed = 1;
    bool bot = false;
    bool edit = false;
    bool menu = false;
    std::string record;
    window_options window;
};

exit_status run_play(const play_options& options);

/// Opens a recorded match in the debugger, paused at `options.at` if that is past the start.
exit_status open_replay(match::recorded_match recorded, const window_options& options);

} // namespace vigil::app
