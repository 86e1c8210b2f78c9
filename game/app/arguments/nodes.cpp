#include "game/app/commands/nodes.hpp"
#include "game/app/arguments/options.hpp"

namespace vigil::app {
namespace {

void add_nodes(CLI::App& program, job& chosen) {
    auto* command = program.add_subcommand(
        "nodes", "List every node type with its parameters, and every fact that trees can read");
    const auto options = std::make_shared<nodes_options>();
    auto* bot = command->add_flag("--bot", options->bot, "List those of the player's bot, not those of NPCs");
    auto* director =
        command->add_flag("--director", options->director, "List those of a level's director")->excludes(bot);
    auto* markdown = command->add_flag("--markdown", options->markdown,
                                       "Print the reference page, for NPCs, the director and the bot");
    command->add_flag("--json", options->as_catalogue, "Print them as a file for --catalogue")
        ->excludes(markdown);
    add_catalogue_option(*command, options->catalogue)->excludes(bot)->excludes(director);
    command->callback([options, &chosen] { chosen = [options] { return run_nodes(*options); }; });
}

const bool nodes_registered = register_commands(add_nodes);

} // namespace
} // namespace vigil::app
