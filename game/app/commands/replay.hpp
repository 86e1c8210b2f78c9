#pragma once

#include "game/app/commands/play.hpp"

#include <cstddef>
#include <string>

namespace vigil::app {

struct replay_options {
    std::string file;
    bool headless = false;
    /// Where this build differs from the recording, its own way is shown and not the recorded one.
    bool play_again = false;
    /// Between `state` lines; 0 for none.
    double sample = 0;
    /// Which of the file's matches, from 1. With 0 the window shows the longest, and the log has them all.
    std::size_t match = 0;
    window_options window;
};

exit_status run_replay(const replay_options& options);

} // namespace vigil::app
