#include "game/match/checks/check.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace vigil::match {
namespace {

std::string words_for(vec2 position) {
    return fmt::format("[{}, {}]", position.x, position.y);
}

class geometry_check {
public:
    geometry_check(const level::definition& level, const nav::terrain& land, json::diagnostics& problems)
        : level_(level), land_(land), problems_(problems) {}

    void check_player() {
        const level::player_placement& player = level_.player;
        const bool stands = check_start(player.at, "the player", [&] { return level_.origin.player_at; });
        for (std::size_t index = 0; index < player.script.size(); ++index) {
            const level::script_step& step = player.script[index];
            if (step.kind <= level::step_kind::sneak) {
                check_goal(step.at, "this step's goal", stands ? player.at : level::nowhere, "the player",
                           [&] { return level_.origin.player_script.item(index); });
            }
        }
        if (stands) {
            check_things();
        }
    }

    void check_npc(std::size_t index) {
        const level::npc_placement& npc = level_.npcs[index];
        const auto written = [&] { return level_.origin.level.field("npcs").item(index); };
        const std::string name = json::quote(npc.name);
        const bool stands = check_start(npc.at, name, [&] { return written().field("at"); });
        for (std::size_t stop = 0; stop < npc.patrol.size(); ++stop) {
            check_goal(npc.patrol[stop].at, "this waypoint", stands ? npc.at : level::nowhere, name,
                       [&] { return written().field("patrol").item(stop); });
        }
    }

private:
    void check_things() {
        for (const level::tile kind : {level::tile::objective, level::tile::exit}) {
            const std::string name = "the " + std::string(level::declaration_of(kind).name);
            for (const level::cell at : level_.map.cells_of(kind)) {
                check_goal(level::centre_of(at), name, level_.player.at, "the player", [&] {
                    return level_.origin.level.field("map").item(static_cast<std::size_t>(at.y));
                });
            }
        }
    }

    template <class Where>
    bool check_ground(vec2 position, const std::string& name, Where where) {
        if (position == level::nowhere || problems_.is_full()) {
            return false;
        }
        const level::cell at = level::cell_at(position);
        const level::tile kind = level_.map.at(at);
        if (level::is_walkable(kind)) {
            return true;
        }
        const std::string obstacle = !level_.map.contains(at)
                                         ? fmt::format("outside the map, which is {} × {} and counts from 0",
                                                       level_.map.width(), level_.map.height())
                                     : kind == level::tile::low_cover ? "inside low cover"
                                     : kind == level::tile::wall      ? "inside a wall"
                                                                 : "in the solid space outside the walls";
        problems_.error(where(), fmt::format("{} at {} is {}", name, words_for(position), obstacle),
                        nearest_floor(position));
        return false;
    }

    template <class Where>
    bool check_start(vec2 position, const std::string& name, Where where) {
        if (!check_ground(position, name, where)) {
            return false;
        }
        const level::cell at = level::cell_at(position);
        if (level_.map.at(at) == level::tile::crate) {
            problems_.error(where(), fmt::format("{} at {} is inside a crate", name, words_for(position)),
                            "move one of them");
        }
        const auto [first, is_new] = starts_.try_emplace(level_.map.index_of(at), position);
        if (!is_new && first->second == position) {
            problems_.warning(where(),
                              fmt::format("{} starts on top of another at {}", name, words_for(position)),
                              "move one of them");
        }
        return true;
    }

    template <class Where>
    void check_goal(vec2 goal, const std::string& name, vec2 start, const std::string& walker, Where where) {
        if (check_ground(goal, name, where) && start != level::nowhere &&
            !land_.connected(nav::tile_of(start), nav::tile_of(goal))) {
            problems_.error(where(),
                            fmt::format("{} at {} cannot be reached from {}, where {} starts", name,
                                        words_for(goal), words_for(start), walker),
                            "open a way between them; a gap that is only diagonal is closed");
        }
    }

    /// Looks only nearby, so that a thousand mistakes on a huge map are still reported at once.
    std::string nearest_floor(vec2 position) const {
        constexpr int reach = 12;
        const level::cell middle = level::cell_at(position);
        vec2 nearest = level::nowhere;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const level::cell at = middle + level::cell{x, y};
                const level::tile kind = level_.map.at(at);
                if (level::is_walkable(kind) && kind != level::tile::crate &&
                    distance_squared(level::centre_of(at), position) < distance_squared(nearest, position)) {
                    nearest = level::centre_of(at);
                }
            }
        }
        return nearest == level::nowhere ? "a position is [column, row]"
                                         : "the nearest floor is at " + words_for(nearest);
    }

    const level::definition& level_;
    const nav::terrain& land_;
    json::diagnostics& problems_;
    std::unordered_map<std::size_t, vec2> starts_;
};

} // namespace

void check_geometry(const level::definition& level, const nav::terrain& land, json::diagnostics& problems) {
    if (level.map.tiles().empty()) {
        return;
    }
    geometry_check check(level, land, problems);
    check.check_player();
    for (std::size_t index = 0; index < level.npcs.size(); ++index) {
        check.check_npc(index);
    }
}

void check_geometry(const level::definition& level, json::diagnostics& problems) {
    check_geometry(level, nav::terrain(level.map), problems);
}

} // namespace vigil::match
