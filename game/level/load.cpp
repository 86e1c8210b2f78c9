#include "game/level/load.hpp"

#include "game/level/angles.hpp"
#include "game/level/parts.hpp"
#include "game/level/shapes.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace vigil::level {
namespace {

std::optional<float> read_heading(const json::reader& degrees) {
    const auto found = checked_number(degrees);
    return found ? std::optional(to_radians(*found)) : std::nullopt;
}

void apply_player(const json::reader& written, definition& level) {
    player_placement& player = level.player;
    if (const json::reader at = written["at"]) {
        player.at = read_position(at, level.places).value_or(nowhere);
        level.origin.player_at = at.where();
    }
    player.facing = read_heading(written["facing"]).value_or(player.facing);
    apply_stats(written["stats"], player.stats);
    player.character.faction =
        read_faction(written["faction"], level.factions).value_or(player.character.faction);
    apply_character(written, player.character);
    add_keys(level.things, player.character, written["carries"].where(), written.problems());
    if (const json::reader script = written["script"]) {
        player.script = read_script(script, level.places);
        level.origin.player_script = script.where();
    }
}

waypoint read_waypoint(const json::reader& written, const std::vector<place>& places) {
    const bool is_detailed = written.raw().is_object();
    const bool is_position = written.raw().is_array() || written.raw().is_string();
    if (!is_detailed && !is_position) {
        return {nowhere};
    }
    return {read_position(is_detailed ? written["at"] : written, places).value_or(nowhere),
            checked_number(written["pause"]), read_heading(written["look"])};
}

/// Gives each different item one index in a list.
template <class Item>
class index_builder {
public:
    explicit index_builder(std::vector<Item>& items) : items_(items) {}

    std::uint32_t index_of(const std::string& key, const Item& item) {
        const auto [entry, is_new] = indices_.try_emplace(key, static_cast<std::uint32_t>(items_.size()));
        if (is_new) {
            items_.push_back(item);
        }
        return entry->second;
    }

private:
    std::vector<Item>& items_;
    std::unordered_map<std::string, std::uint32_t> indices_;
};

class npc_reader {
public:
    npc_reader(definition& level, const sources& from) : level_(level), from_(from) {}

    void read(const json::reader& written) {
        npc_placement npc;
        npc.name = read_name(written["name"]);
        npc.type = read_type(written["type"]);
        const std::filesystem::path& tree =
            written["tree"] ? read_tree(written["tree"]) : level_.types[npc.type].tree;
        npc.tree = trees_.index_of(tree.native(), tree);
        const std::string& squad = written.raw()["squad"].string();
        const std::size_t squads_before = level_.squads.size();
        npc.squad = squads_.index_of(squad, squad);
        if (level_.squads.size() > squads_before) {
            squad_spellings_.check(squad, written["squad"]);
        }
        npc.at = read_position(written["at"], level_.places).value_or(nowhere);
        npc.facing = read_heading(written["facing"]).value_or(0);
        for (const json::reader& stop : written["patrol"].items()) {
            npc.patrol.push_back(read_waypoint(stop, level_.places));
        }
        npc.route = static_cast<route_kind>(written["route"].choice(route_names, "route").value_or(0));
        if (written["route"] && !written["patrol"]) {
            written["route"].warning(R"("route" has no effect without "patrol")", "list the waypoints there");
        }
        npc.stats = level_.types[npc.type].stats;
        apply_stats(written["stats"], npc.stats);
        apply_blackboard(written["blackboard"], npc.blackboard);
        npc.character = level_.types[npc.type].character;
        npc.character.faction =
            read_faction(written["faction"], level_.factions).value_or(npc.character.faction);
        apply_character(written, npc.character);
        if (const json::reader carries = written["carries"]) {
            add_keys(level_.things, npc.character, carries.where(), written.problems());
        }
        level_.npcs.push_back(std::move(npc));
    }

    /// Once all are read, so that no name in the file is taken.
    void name_the_rest() {
        std::unordered_map<std::string, int> counts;
        for (npc_placement& npc : level_.npcs) {
            const std::string& type = level_.types[npc.type].name;
            while (npc.name.empty()) {
                std::string name = type + std::to_string(++counts[type]);
                if (names_.try_emplace(name).second) {
                    npc.name = std::move(name);
                }
            }
        }
    }

private:
    std::string read_name(const json::reader& written) {
        const std::string& name = written.raw().string();
        if (!written.raw().is_string()) {
            return name;
        }
        if (name.empty()) {
            written.error("the name is empty", "write one, or leave the field out");
        } else if (name == "player") {
            written.error(R"("player" is the player's name)", "choose another");
        } else if (const auto [first, is_new] = names_.try_emplace(name, level_.npcs.size()); !is_new) {
            written.error(
                fmt::format("two NPCs are named {}: this one and npcs[{}]", json::quote(name), first->second),
                "rename one");
        }
        return name;
    }

    std::uint32_t read_type(const json::reader& written) {
        const std::string name = written.raw().is_string() ? written.raw().string() : "guard";
        const auto [entry, is_new] = types_by_spelling_.try_emplace(name);
        if (is_new) {
            const bool worth_looking = !written.problems().is_full();
            npc_type type =
                (worth_looking ? read_named_type(name, written, from_) : std::nullopt).value_or(npc_type{});
            entry->second = add_type(level_, std::move(type), written.problems());
        }
        return entry->second;
    }

    const std::filesystem::path& read_tree(const json::reader& written) {
        const auto [entry, is_new] = trees_by_spelling_.try_emplace(written.raw().string());
        if (is_new && !written.problems().is_full()) {
            entry->second = find_tree(written, from_).value_or("");
        }
        return entry->second;
    }

    definition& level_;
    const sources& from_;
    name_checker squad_spellings_{"squad"};
    index_builder<std::filesystem::path> trees_{level_.trees};
    index_builder<std::string> squads_{level_.squads};
    std::unordered_map<std::string, std::uint32_t> types_by_spelling_;
    std::unordered_map<std::string, std::filesystem::path> trees_by_spelling_;
    std::unordered_map<std::string, std::size_t> names_;
};

} // namespace

definition read_level_leniently(const json::reader& written, const sources& from,
                                const std::optional<json::reader>& player) {
    definition level;
    level.origin.level = written.where();
    level.player.at = nowhere;
    const json::reader npcs = written["npcs"];
    if (const std::size_t count = npcs.raw().items().size(); count > max_npcs) {
        npcs.error(fmt::format("there are {} NPCs, over the limit of 100,000 NPCs", count));
        return level;
    }
    if (const std::size_t count = written.raw()["things"].items().size(); count > max_listed_things) {
        written["things"].error(fmt::format("there are {} things, over the limit of 100,000 things", count));
        return level;
    }
    if (written.raw()["map"].items().size() > max_map_side) {
        read_map(written["map"], level);
        return level;
    }
    written.check(level_shape());
    level.name = written.raw()["name"].string();
    level.caption = written.raw()["caption"].string();
    level.note = written.raw()["note"].string();
    read_map(written["map"], level);
    read_things(written["things"], level, from);
    declare_factions(written["factions"], level.factions);
    npc_reader reader(level, from);
    level.npcs.reserve(npcs.raw().items().size());
    for (const json::reader& npc : npcs.items()) {
        reader.read(npc);
    }
    reader.name_the_rest();
    apply_player(written["player"], level);
    if (player) {
        player->check(player_override_shape());
        apply_player(*player, level);
    }
    read_enmities(written["factions"], level.factions);
    return level;
}

std::optional<definition> read_level(const json::reader& level, const sources& from,
                                     const std::optional<json::reader>& player) {
    const std::size_t errors_before = level.problems().error_count();
    definition read = read_level_leniently(level, from, player);
    const bool is_sound = level.problems().error_count() == errors_before && !level.problems().is_full();
    return is_sound ? std::optional(std::move(read)) : std::nullopt;
}

std::optional<definition> load_level(const std::filesystem::path& file, const sources& from,
                                     json::diagnostics& problems) {
    const std::size_t errors_before = problems.error_count();
    const auto parsed = json::load(file, from.files, problems);
    auto level = parsed ? read_level(json::reader(*parsed, problems), from) : std::nullopt;
    return problems.error_count() == errors_before ? std::move(level) : std::nullopt;
}

} // namespace vigil::level
