#pragma once

#include "game/app/commands/play.hpp"

namespace vigil::app {

struct edit_options {
    /// A path, which may be new, or a shipped tree's name. Empty for a new tree.
    std::string tree;
    /// Another game's catalogue file; empty for ours.
    std::string catalogue;
    window_options window;
};

exit_status run_edit(const edit_options& options);

} // namespace vigil::app
