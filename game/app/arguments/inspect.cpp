#include "game/app/commands/inspect.hpp"
#include "game/app/arguments/window_options.hpp"

namespace vigil::app {
namespace {

void add_inspect(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<inspect_options>();
    CLI::App* command =
        program.add_subcommand("inspect", "Look into what an ai::recorder wrote, or is writing, in any game");
    command->add_option("FILE", options->files, "A .vtrace file; with --coverage, any number")->required();
    command->add_flag("--headless", options->headless,
                      "Print the agents, or the selected one's tree and keys");
    auto* at = command->add_option("--at", options->at, "The moment to show; by default the last")
                   ->type_name("SECONDS")
                   ->check(game_seconds(2'000'000'000));
    auto* select =
        command
            ->add_option("--select", options->window.select, "An agent, by its entity's number or its name")
            ->type_name("ENTITY");
    auto* why =
        command
            ->add_option("--why", options->why, "Print why a node ran or did not, by its name, type or place")
            ->type_name("NODE");
    command->add_flag("--coverage", options->coverage, "List what no recording reached in each tree")
        ->excludes(at, select, why);
    command
        ->add_option("--min-coverage", options->least_coverage,
                     "As --coverage, and fail if a tree has fewer of its nodes entered")
        ->type_name("PERCENT")
        ->check(amount_up_to(100, "a percentage"))
        ->excludes(at, select, why);
    command->add_option("-o,--output", options->output, "With --coverage, where to draw it in coverage.html")
        ->type_name("FOLDER");
    add_display_options(*command, options->window);
    command->callback([&chosen, options] { chosen = [options] { return run_inspect(*options); }; });
}

const bool inspect_registered = register_commands(add_inspect);

} // namespace
} // namespace vigil::app
