#include "game/app/commands/sim.hpp"
#include "game/app/arguments/options.hpp"
#include "game/app/arguments/window_options.hpp"
#include "game/app/commands/replay.hpp"

namespace vigil::app {
namespace {

CLI::Option* add_sample(CLI::App& command, double& sample) {
    return command.add_option("--sample", sample, "Add a `state` line for each actor this often")
        ->type_name("SECONDS")
        ->check(game_seconds());
}

void add_sim(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<sim_options>();
    CLI::App* command = program.add_subcommand("sim", "Run a level with no display and print its event log");
    add_match_options(*command, *options);
    command->add_option("--seconds", options->seconds, "Game time after which to stop; 60, or 300 with --bot")
        ->type_name("SECONDS")
        ->check(game_seconds());
    add_sample(*command, options->sample);
    command->add_option("--plot", options->plot, "Draw the level with everyone's tracks")
        ->type_name("FILE.svg");
    command->callback([&chosen, options] { chosen = [options] { return run_sim(*options); }; });
}

void add_replay(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<replay_options>();
    CLI::App* command =
        program.add_subcommand("replay", "Open a recording in the debugger, or print its event log");
    command->add_option("FILE", options->file, "Written by --record or by a failed test")->required();
    auto* headless =
        command->add_flag("--headless", options->headless, "Print the event log; open no window");
    add_sample(*command, options->sample)->needs(headless);
    command->add_option("--match", options->match, "Which match, where the game was restarted")
        ->type_name("N")
        ->transform(whole_number(1, 1'000'000));
    command->add_flag("--play-again", options->play_again,
                      "Show how this build plays the inputs, even where it differs from what was recorded");
    add_window_options(*command, options->window);
    headless->excludes("--at", "--select", "--screenshot");
    command->callback([&chosen, options] { chosen = [options] { return run_replay(*options); }; });
}

const bool sim_registered = register_commands(add_sim) && register_commands(add_replay);

} // namespace
} // namespace vigil::app
