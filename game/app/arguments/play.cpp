#include "game/app/arguments/options.hpp"
#include "game/app/arguments/window_options.hpp"

namespace vigil::app {
namespace {

void add_play(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<play_options>();
    CLI::App* command = program.add_subcommand("play", "Play a level in a window");
    add_match_options(*command, *options);
    command->add_flag("--overlay", options->window.overlay, "Start with the AI overlay on (F1)");
    auto* edit =
        command->add_flag("--edit", options->edit, "Start in the level editor (F2); the file may be new");
    command->add_flag("--menu", options->menu, "Start at the level menu")->excludes(edit);
    add_window_options(*command, options->window);
    command->callback([&chosen, options] { chosen = [options] { return run_play(*options); }; });
}

const bool play_registered = register_commands(add_play);

} // namespace
} // namespace vigil::app
