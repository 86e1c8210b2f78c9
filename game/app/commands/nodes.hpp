#pragma once

#include "game/app/exit_status.hpp"

namespace vigil::app {

struct nodes_options {
    bool bot = false;
    bool markdown = false;
};

exit_status run_nodes(const nodes_options& options);

} // namespace vigil::app
