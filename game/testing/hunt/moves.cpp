#include "game/testing/hunt/moves.hpp"

#include "game/match/checks/access.hpp"
#include "game/nav/rays.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace vigil::testing {
namespace {

using level::step_kind;
using world::actor_id;

constexpr float striking_distance = 2;

constexpr bool is_travel(step_kind kind) {
    return kind == step_kind::walk || kind == step_kind::run || kind == step_kind::sneak;
}

/// On the map, and in halves of tiles so that a script reads well.
vec2 tidied(vec2 point, const nav::terrain& land) {
    const auto tidy = [](float part, int size) {
        return std::clamp(std::round(part * 2) / 2, 0.0F, static_cast<float>(size - 1)) + 0.0F;
    };
    return {tidy(point.x, land.width()), tidy(point.y, land.height())};
}

actor_id nearest_living_npc(const world::state& now, float range, bool needs_sight = false) {
    actor_id nearest = actor_id::nobody;
    for (std::size_t index = 1; index < now.actors.size(); ++index) {
        if (const float gap = distance(now.actors[index].position, now.player().position);
            now.actors[index].alive && gap < range &&
            (!needs_sight ||
             nav::line_of_sight(now.grid, now.player().position, now.actors[index].position))) {
            nearest = world::actor_at(index);
            range = gap;
        }
    }
    return nearest;
}

void add_named_places(const clause& what, const std::vector<vec2>& floor, std::vector<vec2>& named) {
    for (const vec2 tile : floor) {
        if ((what.inside && what.inside->contains(tile)) ||
            (what.within && what.of.actor == actor_id::nobody &&
             distance(tile, what.of.point) <= *what.within)) {
            named.push_back(tile);
        }
    }
}

} // namespace

move_set moves_named(const std::vector<std::string>& names) {
    json::name_list known;
    for (const move_declaration& each : move_declarations) {
        known.push_back(each.name);
    }
    move_set chosen;
    for (const std::string& name : names) {
        const auto found =
            std::ranges::find_if(known, [&](std::string_view each) { return json::same_name(each, name); });
        if (found == known.end()) {
            throw std::invalid_argument("unknown move " + json::quote(name) + "; " +
                                        json::suggest(name, known));
        }
        chosen.set(static_cast<std::size_t>(found - known.begin()));
    }
    return chosen;
}

json::value script_json(const script& steps) {
    json::array written;
    for (const level::script_step& step : steps) {
        const json::value argument = is_standing(step.kind) ? json::value(step.seconds)
                                     : step.kind == step_kind::reload || step.kind == step_kind::drop
                                         ? json::value(true)
                                         : json::value(step.at);
        written.emplace_back(json::object{
            {std::string(std::ranges::find(move_declarations, step.kind, &move_declaration::kind)->name),
             argument}});
    }
    return written;
}

hunting_ground::hunting_ground(const scenario& hunted)
    : land(&hunted.content->stage.grid.land()), is_floor(land->cell_count()) {
    const level::definition& level = hunted.content->level;
    const match::access ways(level, hunted.content->stage.grid);
    for (int y = 0; y < land->height(); ++y) {
        for (int x = 0; x < land->width(); ++x) {
            const vec2 centre = level::centre_of({x, y});
            if (!land->walkable({x, y}) || !ways.player_reaches(centre)) {
                continue;
            }
            floor.push_back(centre);
            is_floor[land->cell_of({x, y})] = true;
            bool is_notable = level.map.at({x, y - 1}) == level::tile::low_cover ||
                              level.map.at({x, y + 1}) == level::tile::low_cover ||
                              level.map.at({x - 1, y}) == level::tile::low_cover ||
                              level.map.at({x + 1, y}) == level::tile::low_cover;
            level.things.for_each_near(centre, 1, [&](level::thing_id) { is_notable = true; });
            if (is_notable) {
                landmarks.push_back(centre);
            }
        }
    }
    for (const expectation& expected : hunted.expectations) {
        for (const clause& step : expected.steps) {
            add_named_places(step, floor, named);
        }
        for (const auto* other : {&expected.since, &expected.during}) {
            if (*other) {
                add_named_places(**other, floor, named);
            }
        }
    }
}

vec2 hunting_ground::standing_place(vec2 point) const {
    const vec2 wanted = tidied(point, *land);
    const bool has_room =
        std::ranges::all_of(std::array{vec2{-1, -1}, vec2{-1, 1}, vec2{1, -1}, vec2{1, 1}}, [&](vec2 corner) {
            return is_floor[land->cell_of(nav::tile_of(wanted + corner * 0.25F))];
        });
    return has_room ? wanted
                    : std::ranges::min(floor, {}, [&](vec2 each) { return distance_squared(each, point); });
}

move_picker::move_picker(const hunting_ground& ground, move_set allowed, bool is_blind, std::uint64_t seed)
    : ground_(&ground), allowed_(allowed), is_blind_(is_blind), dice_(seed),
      habit_(move_declarations[dice(~seed).weighted(move_declarations, [](const move_declaration& each) {
                 return each.weight;
             })].kind) {}

bool move_picker::makes_sense(step_kind kind, const world::state& now) const {
    const world::inventory& carried = now.player().carried;
    switch (kind) {
    case step_kind::attack:
        return nearest_living_npc(now, striking_distance) != actor_id::nobody;
    case step_kind::shoot:
        return carried.loaded > 0 &&
               nearest_living_npc(now, now.stats.front().shot_range, true) != actor_id::nobody;
    case step_kind::throw_stone:
        return carried.items[level::item::stone] > 0 &&
               nearest_living_npc(now, now.stats.front().throw_range + now.stats.front().stone_noise) !=
                   actor_id::nobody;
    case step_kind::flashbang:
        return carried.items[level::item::flashbang] > 0;
    case step_kind::reload:
        return carried.loaded == 0 && carried.spare > 0;
    case step_kind::use:
        return static_cast<bool>(world::find_usable(now, actor_id::player));
    case step_kind::drag:
        return now.dragged == actor_id::nobody && world::body_in_reach(now) != actor_id::nobody;
    case step_kind::drop:
        return now.dragged != actor_id::nobody;
    default:
        return true;
    }
}

actor_id move_picker::pick_npc(const world::state& now, actor_id besides) {
    const std::size_t index = dice_.weighted(now.actors, [&](const world::actor& each) {
        const bool is_left_out =
            !each.alive || &each == &now.player() || (besides != actor_id::nobody && &each == &now[besides]);
        return is_left_out ? 0.0 : 1.0 / (30 + distance_squared(each.position, now.player().position));
    });
    return index < now.actors.size() ? world::actor_at(index) : actor_id::nobody;
}

vec2 move_picker::point_near(vec2 centre, float range) {
    const float across = dice_.between(-range, range);
    return centre + vec2{across, dice_.between(-range, range)};
}

void move_picker::take_new_aim(const world::state& now) {
    npcs_[0] = pick_npc(now);
    npcs_[1] = pick_npc(now, npcs_[0]);
    const auto if_any = [](bool has_any, double weight) { return has_any ? weight : 0; };
    const bool has_npc = npcs_[0] != actor_id::nobody;
    // In the order of `aim`.
    const std::array weights{if_any(world::next_goal(now).has_value(), 4),
                             3.0,
                             3.0,
                             if_any(!ground_->landmarks.empty(), 2),
                             if_any(!ground_->named.empty(), 4),
                             if_any(has_npc, 1.5),
                             if_any(has_npc, 1.5),
                             if_any(npcs_[1] != actor_id::nobody, 2),
                             if_any(!now.crates.empty(), 1)};
    aim_ = static_cast<aim>(dice_.weighted(weights, [](double weight) { return weight; }));
    const auto& places = aim_ == aim::landmark ? ground_->landmarks
                         : aim_ == aim::named  ? ground_->named
                                               : ground_->floor;
    place_ = aim_ == aim::nearby  ? point_near(now.player().position, 6)
             : aim_ == aim::crate ? now.crates[dice_.below(now.crates.size())].position
                                  : places[dice_.below(places.size())];
}

vec2 move_picker::destination(const world::state& now) const {
    switch (*aim_) {
    case aim::goal:
        return world::next_goal(now).value_or(place_);
    case aim::npc:
        return now[npcs_[0]].position + now[npcs_[0]].facing * 3;
    case aim::behind_npc:
        return now[npcs_[0]].position - now[npcs_[0]].facing;
    case aim::between_npcs:
        return lerp(now[npcs_[0]].position, now[npcs_[1]].position, 0.5F);
    case aim::crate:
        // A little beyond where it stands, to push it on.
        return place_ + normalized(place_ - now.player().position) * 0.5F;
    default:
        return place_;
    }
}

/// A long way is gone in legs, so that the hunt can come back and turn off it.
vec2 move_picker::next_leg(const world::state& now) {
    const vec2 goal = ground_->standing_place(destination(now));
    std::vector<vec2> route;
    vec2 from = now.player().position;
    routes_.find(now.grid, from, goal, route, nav::usual_crate_cost, now.player().keys);
    float left = dice_.between(4, 16);
    for (const vec2 to : route) {
        if (distance(from, to) > left) {
            const vec2 stop = from + normalized(to - from) * left;
            return ground_->standing_place(level::centre_of(level::cell_at(stop)));
        }
        left -= distance(from, to);
        from = to;
    }
    if (aim_ != aim::goal || distance(goal, now.player().position) < 1) {
        aim_.reset();
    }
    return goal;
}

vec2 move_picker::target_for(step_kind kind, const world::state& now) {
    const vec2 here = now.player().position;
    if (kind == step_kind::use) {
        return world::find_usable(now, actor_id::player).position;
    }
    if (kind == step_kind::shoot) {
        return now[nearest_living_npc(now, now.stats.front().shot_range, true)].position;
    }
    if (const actor_id hearer = pick_npc(now); kind == step_kind::throw_stone && hearer != actor_id::nobody) {
        // Of a few places that a stone can reach, the nearest to an NPC.
        vec2 best = here;
        for (int tries = 0; tries < 24; ++tries) {
            const vec2 place =
                ground_->standing_place(point_near(here, now.stats.front().throw_range * 0.75F));
            if (distance(place, now[hearer].position) < distance(best, now[hearer].position) &&
                nav::line_of_sight(now.grid, here, place)) {
                best = place;
            }
        }
        return best;
    }
    const actor_id who = kind == step_kind::drag     ? world::body_in_reach(now)
                         : kind == step_kind::attack ? nearest_living_npc(now, striking_distance)
                                                     : pick_npc(now);
    return who == actor_id::nobody ? point_near(here, 7) : now[who].position;
}

std::optional<level::script_step> move_picker::next(const world::state& now, bool hold_still) {
    const bool is_on_its_way = aim_ && dice_.chance(0.8);
    const std::size_t index = dice_.weighted(move_declarations, [&](const move_declaration& each) {
        if (!allowed_[static_cast<std::size_t>(&each - move_declarations.data())] ||
            !(is_blind_ || makes_sense(each.kind, now))) {
            return 0.0;
        }
        const double liking = is_blind_                              ? 1
                              : hold_still && is_standing(each.kind) ? 40
                              : is_on_its_way && each.kind == gait_  ? 10
                              : !aim_ && !is_travel(each.kind)       ? 1.5
                                                                     : 1;
        return each.weight * liking * (!is_blind_ && each.kind == habit_ ? 8 : 1);
    });
    if (index == move_declarations.size()) {
        return std::nullopt;
    }
    level::script_step step{.kind = move_declarations[index].kind};
    if (is_standing(step.kind)) {
        step.seconds = static_cast<float>(1 + dice_.below(6));
    } else if (is_blind_) {
        step.at = ground_->floor[dice_.below(ground_->floor.size())];
    } else if (is_travel(step.kind)) {
        if (!is_on_its_way) {
            take_new_aim(now);
        }
        gait_ = step.kind;
        step.at = next_leg(now);
    } else {
        step.at = tidied(target_for(step.kind, now), now.grid.land());
    }
    return step;
}

} // namespace vigil::testing
