#include "game/npc/director/director.hpp"

#include "game/level/paths.hpp"
#include "game/npc/leaves/things.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>
#include <array>
#include <variant>

namespace vigil::npc {
namespace {

catalogue make_director_catalogue() {
    catalogue known;
    add_level_facts(known);
    add_director_facts(known);
    set_fact_ranges(known);
    add_director_leaves(known);
    known.set_tree_library((level::shipped_folder("assets") / "trees").string());
    known.on_log([](host& at, ai::entity, std::string_view message) {
        at.world.emit({.kind = world::event_kind::log, .text = std::string{message}});
    });
    return known;
}

/// A node as its file has it.
json::reader as_written(const ai::tree& behaviour, const ai::node_info& node, json::diagnostics& problems) {
    static const json::value absent;
    const auto source = std::ranges::find(behaviour.sources(), node.origin.file, &ai::tree_source::file);
    const json::value* found = source == behaviour.sources().end() ? &absent : &source->document;
    for (const json::path_step& step : node.origin.steps) {
        const std::size_t* index = std::get_if<std::size_t>(&step);
        found = index == nullptr                 ? &(*found)[std::get<std::string>(step)]
                : *index < found->items().size() ? &found->items()[*index]
                                                 : &absent;
    }
    return {*found, node.origin, problems};
}

/// The game's nodes give a parameter's name one meaning, so it tells what they do with the level.
bool has_parameter(const ai::node_info& node, std::string_view name, ai::parameter_kind kind) {
    return !node.type->is_built_in() &&
           std::ranges::any_of(node.type->parameters, [&](const ai::parameter_info& each) {
               return each.name == name && each.kind == kind;
           });
}

bool brings_in_npcs(const ai::node_info& node) {
    return has_parameter(node, "npc", ai::parameter_kind::data);
}

template <class Items, class Name>
std::vector<std::string> names_of_all(const Items& items, Name name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& each : items) {
        names.push_back(each.*name);
    }
    return names;
}

/// A parameter that names a part of the level, in whichever of the game's nodes has it.
struct level_reference {
    std::string_view parameter;
    std::string_view noun;
    std::vector<std::string> (*names)(const level::definition&);
    /// A tree that many levels share may well look for what one of them lacks.
    bool may_be_absent = false;
};

constexpr std::array<level_reference, 7> level_references{{
    {"thing", "thing", [](const level::definition& level) { return level.things.names(); }},
    {"area", "area",
     [](const level::definition& level) { return names_of_all(level.areas, &level::area::name); }},
    {"squad", "squad", [](const level::definition& level) { return level.squads; }},
    {"faction", "faction", [](const level::definition& level) { return level.factions.names(); }, true},
    {"item", "key", [](const level::definition& level) { return level.things.keys; }, true},
    {"kind", "kind of thing", [](const level::definition& level) { return level.things.kinds(); }, true},
    {"npc_type", "NPC type",
     [](const level::definition& level) {
         auto names = names_of_all(level.types, &level::npc_type::name);
         names.emplace_back("player");
         return names;
     },
     true},
}};

void check_reference(const level_reference& reference, const json::reader& written, const ai::tree& behaviour,
                     const std::vector<std::string>& known, bool is_directors) {
    const std::string& name = written.raw().string();
    const bool any_case = reference.parameter == "kind";
    if (name.empty() || written.problems().is_full() ||
        std::ranges::count(known, any_case ? json::lower_case(name) : name) > 0) {
        return;
    }
    const std::string cause = "the level has no " + std::string(reference.noun) + ' ' + json::quote(name);
    if (reference.parameter == "thing" && behaviour.find_key(name)) {
        written.error(cause, R"(for the thing that a key holds, write "which")");
    } else if (!reference.may_be_absent || is_directors) {
        written.error(cause, known.empty() ? "add one" : json::suggest(name, known));
    } else if (json::nearest_name(name, known) ||
               !level::path_within(level::shipped_folder("assets"), written.file())) {
        written.warning(cause, known.empty() ? "add one" : json::suggest(name, known));
    }
}

void check_places(const ai::tree& behaviour, const level::definition& level, json::diagnostics& problems) {
    for (const ai::key_info& key : behaviour.keys()) {
        if (key.used && key.scope == ai::scope::fact && key.name.size() == 1 &&
            level::find_place(level.places, key.name) == nullptr) {
            problems.error({behaviour.file(), ""}, "no place " + json::quote(key.name) + " is in the map",
                           "put that letter in the map, or write [x, y]");
        }
    }
    for (const ai::node_info& node : behaviour.nodes()) {
        const json::reader at = as_written(behaviour, node, problems)["at"];
        const json::array& pair = at.raw().items();
        if (brings_in_npcs(node) && pair.size() == 2 && pair[0].is_number() && pair[1].is_number()) {
            const auto place = level::read_position(at, level.places);
            if (place && !level::is_walkable(level.map.at(level::cell_at(*place)))) {
                at.error("nobody can stand there", "a position is [column, row], and must be floor");
            }
        }
    }
}

} // namespace

const ai::basic_catalogue& director_nodes() {
    static const catalogue known = make_director_catalogue();
    return known;
}

ai::basic_catalogue director_nodes(const std::filesystem::path& assets) {
    ai::basic_catalogue known = director_nodes();
    known.set_tree_library((assets / "trees").string());
    return known;
}

void add_reserves(level::definition& level, const level::sources& from, json::diagnostics& problems) {
    // Loading the level's trees reports these.
    json::diagnostics in_tree;
    const auto behaviour =
        level.director.is_own
            ? ai::load_tree(level.director.tree, director_nodes(from.assets), from.files, in_tree)
            : std::nullopt;
    if (!behaviour) {
        return;
    }
    std::vector<json::reader> spawned;
    for (const ai::node_info& node : behaviour->nodes()) {
        if (brings_in_npcs(node)) {
            spawned.push_back(as_written(*behaviour, node, problems)["npc"]);
        } else if (node.type->name == giving_leaf) {
            level.keys_given |=
                level.things.key_named(as_written(*behaviour, node, problems)["item"].raw().string());
        }
    }
    level::read_reserves(spawned, level, from);
}

bool decides_the_win(const ai::tree& director) {
    return std::ranges::any_of(director.nodes(),
                               [](const ai::node_info& node) { return node.type->name == winning_leaf; });
}

void check_names(const ai::tree& behaviour, const level::definition& level, json::diagnostics& problems) {
    const bool is_directors = behaviour.file() == level.director.tree;
    for (const level_reference& reference : level_references) {
        std::optional<std::vector<std::string>> known;
        for (const ai::node_info& node : behaviour.nodes()) {
            if (has_parameter(node, reference.parameter, ai::parameter_kind::text)) {
                if (!known) {
                    known = reference.names(level);
                }
                check_reference(reference, as_written(behaviour, node, problems)[reference.parameter],
                                behaviour, *known, is_directors);
            }
        }
    }
    if (is_directors) {
        check_places(behaviour, level, problems);
    }
}

} // namespace vigil::npc
