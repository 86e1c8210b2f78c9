#include "game/app/commands/hunt.hpp"
#include "game/app/arguments/options.hpp"

namespace vigil::app {
namespace {

void add_hunt(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<hunt_options>();
    CLI::App* command =
        program.add_subcommand("hunt", "Play the player, in search of a way to break a scenario or a level");
    command->add_option("FILE", options->file, "A scenario, or a level's path or name")->required();
    command->add_option("--steps", options->steps, "How many ticks to search")
        ->type_name("N")
        ->transform(whole_number(1))
        ->capture_default_str();
    command
        ->add_option("--seed", options->seed,
                     "Seeds the search and the match; by default the scenario's seed, or 1")
        ->type_name("N")
        ->transform(whole_number());
    command
        ->add_option("--moves", options->moves,
                     "Only these of walk, run, sneak, wait, crouch, attack, shoot, throw, flashbang, use, "
                     "drag, drop and reload")
        ->type_name("MOVE,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    command->add_option("--seconds", options->seconds, "How long a match on a level may last; 120 by default")
        ->type_name("SECONDS")
        ->check(game_seconds(86'000));
    command->add_option("--finds", options->most_finds, "Stop after this many finds")
        ->type_name("N")
        ->transform(whole_number(1, 1'000'000));
    command->add_flag("--random", options->random,
                      "Play random scripts from the start instead, to compare with");
    add_jobs(*command, options->jobs);
    command->add_option("-o,--output", options->output, "Where the finds and their recordings go")
        ->type_name("FOLDER")
        ->capture_default_str();
    command->callback([&chosen, options] { chosen = [options] { return run_hunt(*options); }; });
}

const bool hunt_registered = register_commands(add_hunt);

} // namespace
} // namespace vigil::app
