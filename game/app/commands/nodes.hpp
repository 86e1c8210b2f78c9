#pragma once

#include "game/app/exit_status.hpp"

#include <string>

namespace vigil::app {

struct nodes_options {
    bool bot = false;
    bool director = false;
    bool markdown = false;
    bool as_catalogue = false;
    /// Another game's, or empty.
    std::string catalogue;
};

exit_status run_nodes(const nodes_options& options);

} // namespace vigil::app
