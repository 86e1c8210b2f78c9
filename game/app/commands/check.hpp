#pragma once

#include "game/app/exit_status.hpp"

#include <string>
#include <vector>

namespace vigil::app {

struct check_options {
    /// Files, folders of them, or levels' names.
    std::vector<std::string> paths;
    /// Warnings fail the check too.
    bool strict = false;
    /// Another game's, or empty.
    std::string catalogue;
};

exit_status run_check(const check_options& options);

} // namespace vigil::app
