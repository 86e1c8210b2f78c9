#include "game/match/checks/access.hpp"
#include "game/match/checks/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace vigil::match {
namespace {

std::string words_for(vec2 position) {
    return fmt::format("[{}, {}]", position.x, position.y);
}

class geometry_check {
public:
    geometry_check(const level::definition& level, const nav::grid& map, json::diagnostics& problems)
        : level_(level), land_(map.land()), access_(level, map), problems_(problems) {}

    void check_player() {
        const level::player_placement& player = level_.player;
        const bool stands = check_start(player.at, "the player", [&] { return level_.origin.player_at; });
        for (std::size_t index = 0; index < player.script.size(); ++index) {
            const level::script_step& step = player.script[index];
            if (step.kind <= level::step_kind::sneak) {
                check_goal(step.at, "this step's goal", stands, nullptr,
                           [&] { return level_.origin.player_script.item(index); });
            }
        }
        check_things(stands);
    }

    void check_npc(std::size_t index) {
        const level::npc_placement& npc = level_.npcs[index];
        const auto written = [&] { return level_.origin.level.field("npcs").item(index); };
        const std::string name = json::quote(npc.name);
        const bool stands = check_start(npc.at, name, [&] { return written().field("at"); });
        for (std::size_t stop = 0; stop < npc.patrol.size(); ++stop) {
            check_goal(npc.patrol[stop].at, "this waypoint", stands, &npc,
                       [&] { return written().field("patrol").item(stop); });
        }
    }

private:
    void check_things(bool player_stands) {
        const level::thing_table& things = level_.things;
        level::key_set held = 0;
        level::key_set needed = 0;
        for (const level::thing_spec& each : things.specs) {
            (each.acts_as == level::mechanism::pickup ? held : needed) |= each.key;
        }
        const bool has_exit =
            std::ranges::any_of(things.that(level::mechanism::exit),
                                [&](level::thing_id each) { return access_.may_be_had(each); });
        for (std::size_t index = 0; index < things.placed.size(); ++index) {
            const vec2 at = things.placed[index].at;
            const level::thing_spec& spec = things.specs[things.placed[index].spec];
            const bool is_goal = spec.objective || spec.acts_as == level::mechanism::exit;
            if (!is_goal && !spec.listed) {
                continue;
            }
            const auto written = [&] {
                if (spec.listed) {
                    return level_.origin.level.field("things").item(*spec.listed);
                }
                // The column is for the editor; the message gives the position.
                json::location row = level_.origin.level.field("map").item(static_cast<std::size_t>(at.y));
                row.steps.emplace_back(static_cast<std::size_t>(at.x));
                return row;
            };
            const std::string name = "the " + spec.kinds.front();
            if (is_goal) {
                check_goal(at, name, player_stands, nullptr, written);
                if (!access_.may_be_had(static_cast<level::thing_id>(index)) &&
                    (spec.objective || !has_exit)) {
                    problems_.warning(written(),
                                      fmt::format("the player can never use {} at {}", name, words_for(at)),
                                      R"(see to its "faction" and "on", or give it a switch that works it)");
                }
            } else if (check_ground(at, name, written) && spec.acts_as == level::mechanism::toggle &&
                       spec.light > 0 && !has_shadow_near(at, spec.light)) {
                problems_.warning(written(),
                                  fmt::format("{} at {} has no shadow to light", name, words_for(at)),
                                  "'.' is always lit: make the floor round it ','");
            }
            if (spec.starts_locked() && !spec.key_name.empty() && (spec.key & (held | carried())) == 0) {
                warn_of_missing_key(spec, needed, written().field("key"));
            }
        }
    }

    /// A director may give the key, but one of nearly that name that opens nothing is a slip all the same.
    void warn_of_missing_key(const level::thing_spec& lock, level::key_set needed,
                             const json::location& where) {
        const bool may_be_given = level_.director.is_own && lock.is_named;
        std::vector<std::string> others = level_.things.keys;
        std::erase_if(others, [&](const std::string& name) {
            return (level_.things.key_named(name) & (may_be_given ? needed : lock.key)) != 0;
        });
        const bool is_near_miss = json::nearest_name(lock.key_name, others).has_value();
        if (is_near_miss || !may_be_given) {
            problems_.warning(where, "nobody has the key " + json::quote(lock.key_name),
                              is_near_miss
                                  ? json::suggest(lock.key_name, others)
                                  : R"(put it in somebody's "carries", or place a thing of the type "key")");
        }
    }

    level::key_set carried() {
        if (!carried_) {
            carried_ = keys_of(level_, level_.player.character) | level_.keys_given;
            for (const auto* list : {&level_.npcs, &level_.reserves}) {
                for (const level::npc_placement& each : *list) {
                    *carried_ |= keys_of(level_, each.character);
                }
            }
        }
        return *carried_;
    }

    bool has_shadow_near(vec2 point, float radius) const {
        const nav::tile first = nav::tile_of(point - vec2{radius, radius});
        const nav::tile last = nav::tile_of(point + vec2{radius, radius});
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (land_.is_dark({x, y})) {
                    return true;
                }
            }
        }
        return false;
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
        const auto is_crate = [&](level::thing_id each) {
            return level_.things.spec_of(each).acts_as == level::mechanism::crate;
        };
        if (std::ranges::any_of(level_.things.in_row(at, at.x), is_crate)) {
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
    void check_goal(vec2 goal, const std::string& name, bool stands, const level::npc_placement* walker,
                    Where where) {
        if (!check_ground(goal, name, where) || !stands ||
            (walker != nullptr ? access_.npc_reaches(*walker, goal) : access_.player_reaches(goal))) {
            return;
        }
        const vec2 start = walker != nullptr ? walker->at : level_.player.at;
        const std::string who = walker != nullptr ? json::quote(walker->name) : "the player";
        std::string cause = fmt::format("{} at {} cannot be reached from {}, where {} starts", name,
                                        words_for(goal), words_for(start), who);
        const level::thing_id door = land_.connected(nav::tile_of(start), nav::tile_of(goal))
                                         ? access_.lock_between(start, goal, walker)
                                         : level::thing_id::none;
        if (door == level::thing_id::none) {
            problems_.error(where(), std::move(cause),
                            "open a way between them; a gap that is only diagonal is closed");
            return;
        }
        const std::string key = json::quote(level_.things.spec_of(door).key_name);
        problems_.error(
            where(), cause + ": the door at " + words_for(level_.things.place_of(door)) + " is locked",
            level_.things.spec_of(door).key_name.empty() ? "give it a key, or a switch that works it"
            : walker != nullptr
                ? fmt::format(R"(give {} "carries": [{}])", who, key)
                : fmt::format("put the key {}, or somebody who carries it, where the player can go", key));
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
    access access_;
    json::diagnostics& problems_;
    std::optional<level::key_set> carried_;
    std::unordered_map<std::size_t, vec2> starts_;
};

} // namespace

void check_geometry(const level::definition& level, const nav::grid& map, json::diagnostics& problems) {
    if (level.map.tiles().empty()) {
        return;
    }
    geometry_check check(level, map, problems);
    check.check_player();
    for (std::size_t index = 0; index < level.npcs.size(); ++index) {
        check.check_npc(index);
    }
}

void check_geometry(const level::definition& level, json::diagnostics& problems) {
    check_geometry(level, nav::grid(nav::terrain(level.map)), problems);
}

} // namespace vigil::match
