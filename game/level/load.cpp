#include "game/level/load.hpp"

#include "game/level/reading/parts.hpp"
#include "game/level/reading/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vigil::level {
namespace {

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

void read_areas(const json::reader& areas, definition& level) {
    for (const json::reader& each : areas.members()) {
        if (each.raw().items().size() != 2) {
            each.error("an area is two opposite corners",
                       R"(write them as in [[1, 1], [5, 3]] or ["A", "B"])");
            continue;
        }
        const cell one = cell_at(read_position(each.item(0), level.places).value_or(vec2{}));
        const cell other = cell_at(read_position(each.item(1), level.places).value_or(vec2{}));
        if (!level.map.contains(one) || !level.map.contains(other)) {
            each.error("a corner of this area is outside the map", "a position is [column, row], from 0");
        }
        level.areas.push_back({std::string(each.key()),
                               {std::min(one.x, other.x), std::min(one.y, other.y)},
                               {std::max(one.x, other.x), std::max(one.y, other.y)}});
    }
}

void apply_director(const json::reader& written, definition& level, const sources& from) {
    director_placement& director = level.director;
    if (const json::reader tree = written["tree"]) {
        director = {.tree = find_tree(tree, from).value_or("")};
        director.is_own = director.tree != level.director_by_default;
    }
    apply_blackboard(written["blackboard"], director.blackboard);
}

} // namespace

void override_director(const json::reader& written, definition& level, const sources& from) {
    if (written && written.check(director_shape())) {
        apply_director(written, level, from);
    }
}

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
    const std::size_t listed_factions = level.factions.all.size();
    read_npcs(npcs, level, from);
    check_thing_factions(written["things"], level);
    read_areas(written["areas"], level);
    level.director_by_default = json::normal_path(from.assets / shipped_director);
    level.director.tree = level.director_by_default;
    apply_director(written["director"], level, from);
    apply_player(written["player"], level);
    if (player) {
        player->check(player_override_shape());
        apply_player(*player, level);
    }
    read_enmities(written["factions"], level.factions);
    warn_of_unlisted_factions(level.npcs, listed_factions, level, from, written.problems());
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
