#include "game/testing/hunt/move_picker.hpp"

#include "game/nav/rays.hpp"
#include "game/testing/hunt/stealth.hpp"

#include <algorithm>
#include <limits>

namespace vigil::testing {
namespace {

using level::step_kind;
using world::actor_id;

constexpr float striking_distance = 2;
constexpr float reckless = std::numeric_limits<float>::max();

constexpr bool is_deed(step_kind kind) {
    return !is_travel(kind) && !is_standing(kind);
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

/// A journey to where the player stands becomes a moment's pause.
level::script_step go_or_bide(const world::state& now, const level::script_step& journey) {
    return distance(now.player().position, journey.at) > 0.3F
               ? journey
               : level::script_step{.kind = step_kind::crouch, .seconds = 1};
}

std::size_t move_number(step_kind kind) {
    return static_cast<std::size_t>(std::ranges::find(move_declarations, kind, &move_declaration::kind) -
                                    move_declarations.begin());
}

/// Whether it is too late to hide.
bool is_beset(const world::state& now) {
    const actor_id nearest = nearest_living_npc(now, now.stats.front().run_noise, true);
    return nearest != actor_id::nobody && now.intents[world::index_of(nearest)].alert;
}

} // namespace

move_picker::move_picker(const hunting_ground& ground, move_set allowed, temper manner, const script& so_far,
                         std::uint64_t seed)
    : ground_(&ground), allowed_(allowed), temper_(manner), dice_(seed),
      habit_(move_declarations[dice(~seed).weighted(move_declarations,
                                                    [](const move_declaration& each) { return each.weight; })]
                 .kind),
      is_lying_low_(manner == temper::patient), nerve_(dice_.between(0.6F, 1.6F)) {
    const auto deed = std::find_if(so_far.rbegin(), so_far.rend(),
                                   [](const level::script_step& each) { return is_deed(each.kind); });
    if (deed != so_far.rend() && dice_.chance(0.4)) {
        habit_ = deed->kind;
    }
    if (!so_far.empty() && is_standing(so_far.back().kind) && dice_.chance(0.7)) {
        stance_ = so_far.back().kind;
    } else if (dice_.chance(0.5)) {
        stance_ = step_kind::crouch;
    }
}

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
                             if_any(!now.crates.empty(), 1),
                             if_any(!ground_->things.empty(), 5)};
    aim_ = static_cast<aim>(dice_.weighted(weights, [](double weight) { return weight; }));
    const auto& places = aim_ == aim::landmark ? ground_->landmarks
                         : aim_ == aim::named  ? ground_->named
                         : aim_ == aim::thing  ? ground_->things[dice_.below(ground_->things.size())]
                                               : ground_->floor;
    place_ = aim_ == aim::nearby  ? point_near(now.player().position, 6)
             : aim_ == aim::crate ? now.crates[dice_.below(now.crates.size())].position
                                  : places[dice_.below(places.size())];
}

/// It has no aim if it is as well off where it stands.
void move_picker::find_hideout(const world::state& now) {
    const vec2 here = now.player().position;
    float least = exposure_at(now, here) - 0.1F;
    aim_.reset();
    for (int tries = 0; tries < 16 && least > 0; ++tries) {
        const vec2 place = ground_->standing_place(point_near(here, 8));
        const float cost = (exposure_at(now, place) + exposure_at(now, lerp(here, place, 0.5F)) / 2) / 1.5F;
        if (cost < least) {
            least = cost;
            place_ = place;
            aim_ = aim::hideout;
        }
    }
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

/// A long way is gone in legs, so that the hunt can come back and turn off it. A leg stops short of where the
/// player would be more exposed than `nerve`.
vec2 move_picker::next_leg(const world::state& now, float longest, float nerve) {
    const vec2 goal = ground_->standing_place(destination(now));
    std::vector<vec2> route;
    vec2 from = now.player().position;
    routes_.find(now.grid, from, goal, route, nav::usual_crate_cost, now.player().keys);
    const float most_exposure = nerve == reckless ? nerve : std::max(nerve, exposure_at(now, from));
    float left = longest;
    for (const vec2 to : route) {
        while (distance(from, to) > 0.1F) {
            const float stride = std::min(distance(from, to), 1.0F);
            const vec2 ahead = from + normalized(to - from) * stride;
            if (stride > left || (nerve != reckless && exposure_at(now, ahead) > most_exposure)) {
                return ground_->standing_place(level::centre_of(level::cell_at(from)));
            }
            left -= stride;
            from = ahead;
        }
    }
    if (aim_ != aim::goal || distance(goal, now.player().position) < 1) {
        has_come_to_use_ = aim_ == aim::thing;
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

double move_picker::caution_for(step_kind kind, const world::state& now) const {
    if (is_beset(now)) {
        return kind == step_kind::run ? 20 : 1;
    }
    const level::stats& stats = now.stats.front();
    const actor_id nearest = nearest_living_npc(now, stats.run_noise + 3);
    const float gap = nearest == actor_id::nobody ? std::numeric_limits<float>::max()
                                                  : distance(now[nearest].position, now.player().position);
    switch (kind) {
    case step_kind::run:
        return nearest == actor_id::nobody ? 1 : 0.02;
    case step_kind::walk:
        return gap > stats.walk_noise + 1 ? 1 : 0.1;
    case step_kind::attack:
        return gap < stats.attack_range ? 50 : 0.05;
    case step_kind::shoot:
    case step_kind::wait:
        return 0.1;
    case step_kind::throw_stone:
    case step_kind::use:
        return 3;
    default:
        return 1;
    }
}

double move_picker::liking_for(step_kind kind, const world::state& now, bool is_on_its_way) const {
    if (temper_ == temper::blind) {
        return 1;
    }
    if (!makes_sense(kind, now)) {
        return 0;
    }
    const double caution = temper_ == temper::bold ? 1 : caution_for(kind, now);
    if (is_lying_low_) {
        return caution * ((aim_ ? is_travel(kind) : is_standing(kind)) ? 1000 : 1);
    }
    const double liking = has_come_to_use_ && kind == step_kind::use ? 50
                          : is_on_its_way && kind == gait_           ? 10
                          : !aim_ && !is_travel(kind)                ? 1.5
                                                                     : 1;
    return caution * liking * (kind == habit_ ? 8 : 1);
}

/// Of a few, the one whom the others watch the least.
actor_id move_picker::pick_quarry(const world::state& now) {
    const std::array few{pick_npc(now), pick_npc(now), pick_npc(now)};
    return few.front() == actor_id::nobody ? actor_id::nobody : std::ranges::min(few, {}, [&](actor_id who) {
        return exposure_at(now, now[who].position - now[who].facing);
    });
}

level::script_step move_picker::stalk(const world::state& now) {
    const vec2 here = now.player().position;
    const world::actor& quarry = now[quarry_];
    const float gap = distance(here, quarry.position);
    if (gap < now.stats.front().attack_range) {
        temper_ = temper::careful;
        is_lying_low_ = true;
        return {.kind = step_kind::attack, .at = ground_->tidied(quarry.position)};
    }
    const bool keeps_up = length(quarry.velocity) < now.stats.front().sneak_speed / 2;
    const bool is_heard = gap < now.stats.front().walk_noise * now.stats_of(quarry_).hearing + 2;
    const step_kind gait = keeps_up && is_heard ? step_kind::sneak : step_kind::walk;
    aim_ = aim::nearby;
    place_ = quarry.position + quarry.velocity * std::min(gap / 2, 1.5F) - quarry.facing * 0.8F;
    const bool is_behind = gap < 5 && dot(quarry.facing, here - quarry.position) < 0;
    return go_or_bide(
        now, {.kind = gait, .at = next_leg(now, std::max(3.0F, gap - 3), is_behind ? reckless : nerve_)});
}

std::optional<level::script_step> move_picker::next(const world::state& now, bool hold_still) {
    if (temper_ == temper::stalking) {
        quarry_ = quarry_ == actor_id::nobody || !now[quarry_].alive ? pick_quarry(now) : quarry_;
        if (const auto step = quarry_ == actor_id::nobody ? std::nullopt : std::optional(stalk(now));
            step && allowed_[move_number(step->kind)]) {
            return step;
        }
        temper_ = temper::careful;
    }
    if (is_lying_low_ && aim_ != aim::hideout && !is_beset(now)) {
        find_hideout(now);
    }
    const bool is_on_its_way = aim_ && (is_lying_low_ || dice_.chance(0.8));
    const std::size_t index = dice_.weighted(move_declarations, [&](const move_declaration& each) {
        const bool holds =
            (hold_still || (is_lying_low_ && !aim_)) && temper_ != temper::blind && each.kind == stance_;
        return allowed_[move_number(each.kind)]
                   ? each.weight * liking_for(each.kind, now, is_on_its_way) * (holds ? 200 : 1)
                   : 0.0;
    });
    if (index == move_declarations.size()) {
        return std::nullopt;
    }
    has_come_to_use_ = false;
    level::script_step step{.kind = move_declarations[index].kind};
    if (is_standing(step.kind)) {
        stance_ = step.kind;
        step.seconds = static_cast<float>(1 + dice_.below(6));
        is_lying_low_ = temper_ == temper::patient || (is_lying_low_ && dice_.chance(0.3));
    } else if (temper_ == temper::blind) {
        step.at = ground_->floor[dice_.below(ground_->floor.size())];
    } else if (is_travel(step.kind)) {
        if (!is_on_its_way) {
            take_new_aim(now);
        }
        gait_ = step.kind;
        stance_ = step.kind == step_kind::sneak || is_lying_low_ ? step_kind::crouch : step_kind::wait;
        const bool is_wary =
            temper_ != temper::bold && !is_lying_low_ && allowed_[move_number(step_kind::crouch)];
        step.at = next_leg(now, dice_.between(4, 16), is_wary ? nerve_ : reckless);
        return is_wary ? go_or_bide(now, step) : step;
    } else {
        step.at = ground_->tidied(target_for(step.kind, now));
        is_lying_low_ = temper_ != temper::bold && step.kind != step_kind::drag && dice_.chance(0.7);
    }
    return step;
}

} // namespace vigil::testing
