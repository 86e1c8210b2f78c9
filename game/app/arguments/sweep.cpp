#include "game/app/commands/sweep.hpp"
#include "game/app/arguments/options.hpp"

namespace vigil::app {
namespace {

void add_sweep(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<sweep_options>();
    CLI::App* command = program.add_subcommand(
        "sweep", "Play a level with different values on many seeds, and compare the results");
    command->add_option("LEVEL", options->level, "A level's path or name")->capture_default_str();
    command->add_flag("--bot", options->bot, "Let a behaviour tree play");
    command
        ->add_option(
            "--vary", options->varied,
            "A name, a type or player; a stat, a key or tree; and values such as 6,8,10 or 6..10:0.5")
        ->type_name("WHO.FIELD=VALUES")
        ->allow_extra_args(false);
    command->add_option("--seeds", options->seeds, "How many matches for each setting")
        ->type_name("N")
        ->transform(whole_number(1, 1'000'000))
        ->capture_default_str();
    command->add_option("--seed", options->first_seed, "The first seed")
        ->type_name("N")
        ->transform(whole_number())
        ->capture_default_str();
    command
        ->add_option("--seconds", options->seconds,
                     "Game time after which a match stops; 60, or 300 with --bot")
        ->type_name("SECONDS")
        ->check(game_seconds());
    add_jobs(*command, options->jobs);
    auto* csv = command->add_flag("--csv", options->csv, "Print CSV in place of the table");
    command->add_flag("--json", options->json, "Print JSON in place of the table")->excludes(csv);
    command->add_option("--html", options->html, "Also write a page with plots, branch times and heat maps")
        ->type_name("FILE");
    command->callback([&chosen, options] { chosen = [options] { return run_sweep(*options); }; });
}

const bool sweep_registered = register_commands(add_sweep);

} // namespace
} // namespace vigil::app
