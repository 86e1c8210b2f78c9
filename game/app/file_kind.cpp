#include "game/app/file_kind.hpp"

#include "game/level/paths.hpp"
#include "game/level/shapes.hpp"
#include "game/match/bot/bot.hpp"
#include "game/npc/tree_set.hpp"
#include "game/testing/scenario/shapes.hpp"

#include <vigil/ai/declarations.hpp>
#include <vigil/ai/trace.hpp>

namespace vigil::app {
namespace {

/// The fields that each kind of file has, in the order of `file_kind`.
const std::vector<json::value>& fields_by_kind() {
    static const auto all = [] {
        std::vector<json::value> fields;
        fields.reserve(file_kinds.size());
        for (const file_kind_declaration& each : file_kinds) {
            fields.push_back(schema_for(each.kind)["properties"]);
        }
        return fields;
    }();
    return all;
}

} // namespace

json::value schema_for(file_kind kind) {
    switch (kind) {
    case file_kind::level:
        return json::schema_file("Vigil level", level::level_shape());
    case file_kind::tree:
        return ai::tree_schema(npc::known_nodes());
    case file_kind::bot_tree:
        return ai::tree_schema(match::bot_catalogue());
    case file_kind::npc_type:
        return json::schema_file("Vigil NPC type", level::npc_type_shape());
    case file_kind::scenario:
        return json::schema_file("Vigil scenario", testing::scenario_shape());
    case file_kind::trace:
        return json::schema_file("Vigil trace", ai::trace_shape());
    }
    return {};
}

std::optional<file_kind> kind_of(const json::document& parsed) {
    if (level::is_named_as_test(parsed.file)) {
        return level::has_suffix(parsed.file, level::trace_suffix) ? file_kind::trace : file_kind::scenario;
    }
    // Counting fields lets a file with a misspelt one still be checked as what it is.
    std::optional<file_kind> likeliest;
    int most = 0;
    for (const file_kind_declaration& each : file_kinds) {
        int count = 0;
        for (const json::member& field : fields_by_kind()[static_cast<std::size_t>(each.kind)].members()) {
            const bool is_common =
                field.key == "$schema" || field.key == "format" || field.key == "note" || field.key == "name";
            count += !is_common && parsed.root.find(field.key) != nullptr ? 1 : 0;
        }
        if (count > most) {
            most = count;
            likeliest = each.kind;
        }
    }
    return likeliest;
}

} // namespace vigil::app
