#pragma once

#include "game/app/exit_status.hpp"

#include <string>

namespace vigil::app {

struct schema_options {
    /// Print this kind's schema.
    std::string kind;
    /// Write every schema into this folder.
    std::string folder;
    /// Another game's, or empty.
    std::string catalogue;
};

exit_status run_schema(const schema_options& options);

} // namespace vigil::app
