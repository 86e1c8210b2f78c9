#pragma once

#include "game/app/exit_status.hpp"

#include <string>
#include <vector>

namespace vigil::app {

struct tidy_options {
    /// Files, or folders of them.
    std::vector<std::string> paths;
    /// Write nothing, and fail if a file would change.
    bool only_check = false;
    /// Comments may be dropped.
    bool force = false;
};

exit_status run_tidy(const tidy_options& options);

} // namespace vigil::app
