#pragma once

#include "game/app/exit_status.hpp"

#include <string>
#include <vector>

namespace vigil::app {

struct import_options {
    std::string map;
    std::string level;
    std::vector<std::string> solid;
    /// Each is `NAME` or `NAME=TYPE`.
    std::vector<std::string> npcs;
    bool no_walls = false;
    bool refresh = false;
    bool force = false;
};

exit_status run_import(const import_options& options);

} // namespace vigil::app
