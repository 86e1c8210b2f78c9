#pragma once

#include "game/app/commands/play.hpp"

#include <vigil/ai/recording.hpp>
#include <vigil/ai/tree_host.hpp>

// The windows that have panels and no game.
namespace vigil::app {

/// The tree editor alone. The file is read first, so that its problems are reported with no display.
exit_status run_editor_window(ai::tree_host& host, const std::filesystem::path& file,
                              const window_options& options);

/// The debugger's panels over a recording, which they follow as it grows. `selected` may be unset.
exit_status run_inspector_window(ai::recording& recorded, ai::entity selected, const std::string& title,
                                 const window_options& options);

} // namespace vigil::app
