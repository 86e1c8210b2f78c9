#include "game/app/commands/nodes.hpp"

#include "game/match/bot/bot.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/declarations.hpp>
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

template <class Test>
std::string node_table(const ai::basic_catalogue& known, const char* heading, Test belongs) {
    std::string rows;
    for (const auto& type : known.types()) {
        if (belongs(*type)) {
            std::vector<std::string> entries;
            add_parameter_entries(entries, type->parameters, "");
            add_parameter_entries(entries, type->child_parameters, "Each child's ");
            rows += fmt::format("| `{}` | {} | {} |\n", type->name, type->description,
                                fmt::join(entries, "<br>"));
        }
    }
    return rows.empty()
               ? ""
               : fmt::format("## {}\n\n| type | meaning | parameters |\n|---|---|---|\n{}\n", heading, rows);
}

std::string catalogue_as_markdown(const ai::basic_catalogue& known) {
    using enum ai::node_kind;
    const auto table = [&](const char* heading, bool is_built_in,
                           std::initializer_list<ai::node_kind> kinds) {
        return node_table(known, heading, [&](const ai::node_type& type) {
            return type.is_built_in() == is_built_in &&
                   std::count(kinds.begin(), kinds.end(), type.kind) != 0;
        });
    };
    std::string text = table("Composites", true, {composite}) + table("Decorators", true, {decorator}) +
                       table("Built-in leaves", true, {condition, action, subtree}) +
                       table("The game's composites and decorators", false, {composite, decorator}) +
                       table("The game's conditions", false, {condition}) +
                       table("The game's actions", false, {action}) +
                       "## The game's facts\n\n| fact | type | meaning |\n|---|---|---|\n";
    for (const ai::fact_info& fact : known.facts()) {
        text += fmt::format("| `{}` | {} | {} |\n", fact.name, ai::to_string(fact.type), fact.description);
    }
    return text;
}

} // namespace

exit_status run_nodes(const nodes_options& options) {
    const ai::basic_catalogue& known = options.bot ? match::bot_catalogue() : npc::known_nodes();
    std::cout << (options.markdown ? catalogue_as_markdown(known) : ai::list_catalogue(known));
    return exit_status::fine;
}

} // namespace vigil::app
