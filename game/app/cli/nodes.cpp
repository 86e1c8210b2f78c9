#include "game/app/cli/registry.hpp"
#include "game/match/bot/bot.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/declarations.hpp>

#include <iostream>

namespace vigil::app {
namespace {

void add_nodes(CLI::App& program, job& chosen) {
    auto* command = program.add_subcommand(
        "nodes", "List every node type with its parameters, and every fact that trees can read");
    const auto for_bot = std::make_shared<bool>();
    command->add_flag("--bot", *for_bot, "List those of the player's bot, not those of NPCs");
    command->callback([for_bot, &chosen] {
        chosen = [for_bot] {
            std::cout << ai::list_catalogue(*for_bot ? match::bot_catalogue() : npc::known_nodes());
            return exit_status::fine;
        };
    });
}

const bool nodes_registered = register_commands(add_nodes);

} // namespace
} // namespace vigil::app
