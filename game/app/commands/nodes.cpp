#include "game/app/commands/nodes.hpp"

#include "game/app/named_files.hpp"
#include "game/match/bot/bot.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/catalogue_file.hpp>
#include <vigil/json/write.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

namespace vigil::app {
namespace {

void add_parameter_entries(std::vector<std::string>& entries,
                           const std::vector<ai::parameter_info>& parameters, const char* owner) {
    for (const ai::parameter_info& each : parameters) {
        std::string otherwise = each.required ? "" : ", optional";
        if (!each.fallback.is_null()) {
            otherwise = ", default `" + json::to_compact(each.fallback) + '`';
        }
        entries.push_back(fmt::format("{}`{}` ({}{}): {}", owner, each.name, ai::describe(each), otherwise,
                                      each.description));
    }
}

std::string table_row(std::initializer_list<std::string_view> cells) {
    std::string row = "|";
    for (const std::string_view cell : cells) {
        row += ' ';
        for (const char letter : cell) {
            row += letter == '|' ? "\\|" : std::string(1, letter);
        }
        row += cell.empty() ? "|" : " |";
    }
    return row + '\n';
}

std::string node_table(const ai::basic_catalogue& known, const std::string& heading, bool is_built_in,
                       std::initializer_list<ai::node_kind> kinds) {
    std::string rows;
    for (const auto& type : known.types()) {
        if (type->is_built_in() == is_built_in && std::count(kinds.begin(), kinds.end(), type->kind) != 0) {
            std::vector<std::string> entries;
            add_parameter_entries(entries, type->parameters, "");
            add_parameter_entries(entries, type->child_parameters, "Each child's ");
            rows += table_row(
                {'`' + type->name + '`', type->description, fmt::to_string(fmt::join(entries, "<br>"))});
        }
    }
    return rows.empty()
               ? ""
               : fmt::format("\n## {}\n\n| type | meaning | parameters |\n|---|---|---|\n{}", heading, rows);
}

std::string host_tables(const ai::basic_catalogue& known, const std::string& owner) {
    using enum ai::node_kind;
    std::string text =
        node_table(known, owner + " composites and decorators", false, {composite, decorator}) +
        node_table(known, owner + " conditions", false, {condition}) +
        node_table(known, owner + " actions", false, {action}) +
        fmt::format("\n## {} facts\n\n| fact | type | meaning |\n|---|---|---|\n", owner);
    for (const ai::fact_info& fact : known.facts()) {
        // The director has a fact for each letter, which one row stands for.
        if (fact.name.size() > 1 || fact.name == "A" || &known != &npc::director_nodes()) {
            text += table_row({'`' + fact.name + '`', ai::to_string(fact.type), fact.description});
        }
    }
    return text;
}

constexpr const char* reference_opening = R"(# Nodes

Every node type and fact that a tree can use. [Trees](trees.md) has the file format, expressions and the exact
rules. The composites, decorators and built-in leaves come with [the library](library.md); the rest are the game's,
for NPCs, for [the director](director.md) or for the bot that can play the player.

A parameter that takes a number, a boolean, a string, a point or an entity takes any expression of that type. One
that takes a key needs the name of a key that can be written. One with no default is required, unless it says
optional.

This page is made from the nodes' declarations: `vigil nodes --markdown > docs/nodes.md`.
)";

std::string reference_page(const ai::basic_catalogue* game) {
    using enum ai::node_kind;
    const ai::basic_catalogue& known = game != nullptr ? *game : npc::known_nodes();
    const std::string built_in = node_table(known, "Composites", true, {composite}) +
                                 node_table(known, "Decorators", true, {decorator}) +
                                 node_table(known, "Built-in leaves", true, {condition, action, subtree});
    return game != nullptr ? "# Nodes\n" + built_in + host_tables(known, "The game's")
                           : reference_opening + built_in + host_tables(known, "NPCs'") +
                                 host_tables(npc::director_nodes(), "The director's") +
                                 host_tables(match::bot_catalogue(), "The bot's");
}

} // namespace

exit_status run_nodes(const nodes_options& options) {
    const auto game = named_catalogue(options.catalogue);
    const ai::basic_catalogue& known = game               ? *game
                                       : options.bot      ? match::bot_catalogue()
                                       : options.director ? npc::director_nodes()
                                                          : npc::known_nodes();
    std::cout << (options.markdown       ? reference_page(game.get())
                  : options.as_catalogue ? ai::export_catalogue(known)
                                         : ai::list_catalogue(known));
    return exit_status::fine;
}

} // namespace vigil::app
