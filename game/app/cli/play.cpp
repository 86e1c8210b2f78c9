#include "game/app/cli/window_options.hpp"

namespace vigil::app {
namespace {

void add_play(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<play_options>();
    CLI::App* command = program.add_subcommand("play", "Play a level in a window");
    command->add_option("LEVEL", options->level, "A level's path or name")->capture_default_str();
    command->add_option("--seed", options->seed, "Seeds every chance in the match")->capture_default_str();
    command->add_flag("--overlay", options->window.overlay, "Start with the AI overlay on (F1)");
    command->add_flag("--bot", options->bot, "Let a behaviour tree play");
    auto* edit =
        command->add_flag("--edit", options->edit, "Start in the level editor (F2); the file may be new");
    command->add_flag("--menu", options->menu, "Start at the level menu")->excludes(edit);
    command->add_option("--record", options->record, "Write a recording for `vigil replay`")
        ->type_name("FILE");
    add_window_options(*command, options->window);
    command->callback([&chosen, options] { chosen = [options] { return run_play(*options); }; });
}

const bool play_registered = register_commands(add_play);

} // namespace
} // namespace vigil::app
