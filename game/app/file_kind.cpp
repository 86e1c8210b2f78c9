#include "game/app/file_kind.hpp"

#include "game/level/load.hpp"
#include "game/level/paths.hpp"
#include "game/level/reading/shapes.hpp"
#include "game/match/bot/bot.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/tree_set.hpp"
#include "game/testing/scenario/shapes.hpp"

#include <vigil/ai/catalogue_file.hpp>
#include <vigil/ai/trace.hpp>

#include <algorithm>
#include <fstream>

namespace vigil::app {
namespace {

struct other_kind {
    std::string_view signature;
    const char* cause;
    const char* fix;
};

constexpr std::array<other_kind, 4> other_kinds{{
    {R"({"recording":"vigil")", "this is a recording of a match", "check it with vigil replay --headless"},
    {"VIGILTRACE", "this is a recording of trees' decisions", "open it with vigil inspect"},
    {"VIGILPOP", "this is a saved population", "a game opens it with ai::population::restore"},
    {"<?xml", "this is XML, as a Tiled map is", "convert a map with vigil import"},
}};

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

bool is_known_node(std::string_view type) {
    return npc::known_nodes().find(type) != nullptr || npc::director_nodes().find(type) != nullptr ||
           match::bot_catalogue().find(type) != nullptr;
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
    case file_kind::director_tree:
        return ai::tree_schema(npc::director_nodes());
    case file_kind::npc_type:
        return json::schema_file("Vigil NPC type", level::npc_type_shape());
    case file_kind::thing_type:
        return json::schema_file("Vigil thing type", level::thing_type_shape());
    case file_kind::scenario:
        return json::schema_file("Vigil scenario", testing::scenario_shape());
    case file_kind::trace:
        return json::schema_file("Vigil trace", ai::trace_shape());
    case file_kind::catalogue:
        return json::schema_file("Vigil catalogue", ai::catalogue_shape());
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

bool is_surely_ours(const json::document& parsed) {
    const std::optional<file_kind> kind = kind_of(parsed);
    if (!kind || level::is_named_as_test(parsed.file)) {
        return kind.has_value();
    }
    const json::value& fields = fields_by_kind()[static_cast<std::size_t>(*kind)];
    const json::object& written = parsed.root.members();
    if (!std::all_of(written.begin(), written.end(),
                     [&](const json::member& each) { return fields.find(each.key) != nullptr; })) {
        return false;
    }
    switch (*kind) {
    case file_kind::level:
        return parsed.root["map"].is_array();
    case file_kind::tree:
    case file_kind::bot_tree:
    case file_kind::director_tree:
        // Many programs' documents are a "root" with a "type", and nothing else.
        return parsed.root["root"]["type"].is_string() &&
               (written.size() > 1 || is_known_node(parsed.root["root"]["type"].string()));
    case file_kind::catalogue:
        return parsed.root["catalogue"] == "vigil";
    case file_kind::scenario:
    case file_kind::trace:
        return parsed.root.find("expect") != nullptr || parsed.root.find("ticks") != nullptr;
    default:
        break;
    }
    // Many programs' settings have an "extends".
    json::diagnostics problems;
    if (*kind == file_kind::thing_type) {
        level::check_thing_type_file(parsed.file, {json::disk()}, problems);
        return !problems.has_errors();
    }
    const auto type = level::load_npc_type_leniently(parsed.file, {json::disk()}, problems);
    return type && !type->tree.empty();
}

std::optional<json::diagnostic> name_other_kind(const std::filesystem::path& file, json::file_source& files) {
    std::string start(32, ' ');
    if (std::filesystem::is_regular_file(file)) {
        // It may be larger than any file that is read whole.
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    } else if (files.exists(file)) {
        start = files.read(file);
    }
    for (const other_kind& each : other_kinds) {
        if (start.starts_with(each.signature)) {
            return json::diagnostic{json::severity::error, {file.string()}, each.cause, each.fix};
        }
    }
    return std::nullopt;
}

} // namespace vigil::app
