#include "game/world/state.hpp"

#include "game/nav/rays.hpp"
#include "game/world/rules.hpp"

#include <algorithm>

namespace vigil::world {
namespace {

/// The cosines of how far round from an NPC's front the player must be, and of how nearly facing it.
constexpr float takedown_behind = -0.15F;
constexpr float takedown_facing = 0.3F;

template <class Test>
thing_id first_in_reach(const state& current, actor_id who, Test passes) {
    thing_id found = thing_id::none;
    current.catalogue->for_each_near(current[who].position, reach, [&](thing_id each) {
        if (found == thing_id::none && passes(each) && in_reach(current, who, each)) {
            found = each;
        }
    });
    return found;
}

bool answers_to_use(const state& current, actor_id who, thing_id which) {
    const thing& own = current[which];
    switch (current.spec_of(which).acts_as) {
    case mechanism::door:
        return nav::tile_of(own.position) != nav::tile_of(current[who].position);
    case mechanism::alarm:
        return own.on && who == actor_id::player;
    case mechanism::toggle:
        return true;
    case mechanism::fixture:
    case mechanism::hiding_place:
        return own.on && (!own.occupied || own.user == who);
    case mechanism::crate:
    case mechanism::pickup:
    case mechanism::exit:
        break;
    }
    return false;
}

/// Where the player can get an objective: its place, or the NPC who took it and is no ally.
std::optional<vec2> whereabouts(const state& current, thing_id objective) {
    const thing& own = current[objective];
    if (own.on) {
        return own.position;
    }
    const bool is_kept = current.spec_of(objective).acts_as == mechanism::pickup &&
                         own.changed_by != actor_id::nobody && own.changed_by != actor_id::player &&
                         !current.is_ally(actor_id::player, own.changed_by);
    return is_kept ? std::optional(current[own.changed_by].position) : std::nullopt;
}

} // namespace

std::size_t objectives_left(const state& current) {
    return static_cast<std::size_t>(
        std::ranges::count_if(current.catalogue->objectives(),
                              [&](thing_id each) { return whereabouts(current, each).has_value(); }));
}

std::optional<vec2> next_goal(const state& current) {
    std::optional<vec2> nearest;
    for (const thing_id each : objectives_left(current) > 0 ? current.catalogue->objectives()
                                                            : current.things_that(mechanism::exit)) {
        if (const std::optional<vec2> place = whereabouts(current, each)) {
            keep_nearer(nearest, *place, current.player().position);
        }
    }
    return nearest;
}

thing_id locked_exit(const state& current) {
    thing_id found = thing_id::none;
    for (const thing_id each : current.things_that(mechanism::exit)) {
        if (current[each].on && has_key_for(current, actor_id::player, each)) {
            return thing_id::none;
        }
        if (current[each].on && !current.spec_of(each).key_name.empty()) {
            found = each;
        }
    }
    return found;
}

std::optional<vec2> key_to(const state& current, thing_id lock) {
    const level::key_set wanted = current.spec_of(lock).key;
    std::optional<vec2> nearest;
    for (const thing_id each : current.things_that(mechanism::pickup)) {
        if (current[each].on && current.spec_of(each).key == wanted) {
            keep_nearer(nearest, current[each].position, current.player().position);
        }
    }
    for (const actor& carrier : current.actors) {
        if ((carrier.keys & wanted) != 0) {
            keep_nearer(nearest, carrier.position, current.player().position);
        }
    }
    return nearest;
}

bool player_at_exit(const state& current) {
    bool found = false;
    current.catalogue->for_each_near(current.player().position, pickup_reach, [&](thing_id each) {
        found = found || (current.spec_of(each).acts_as == mechanism::exit && current[each].on &&
                          has_key_for(current, actor_id::player, each));
    });
    return found;
}

thing_id door_at(const state& current, vec2 point) {
    const nav::tile at = nav::tile_of(point);
    for (const thing_id each : current.catalogue->in_row(at, at.x)) {
        if (current.spec_of(each).acts_as == mechanism::door) {
            return each;
        }
    }
    return thing_id::none;
}

bool has_key_for(const state& current, actor_id who, thing_id which) {
    const level::thing_spec& spec = current.spec_of(which);
    return (!current[which].locked || (current[who].keys & spec.key) != 0) &&
           (spec.faction.empty() || spec.faction == current.factions.name_of(current[who].faction));
}

bool in_reach(const state& current, actor_id who, thing_id which) {
    const vec2 from = current[who].position;
    const vec2 to = current[which].position;
    const mechanism acts_as = current.spec_of(which).acts_as;
    // A closed door and a crate would hide themselves.
    return acts_as == mechanism::door ? distance(from, to) <= reach
           : acts_as == mechanism::crate
               ? distance(from, to) <= reach &&
                     nav::line_of_sight(current.grid, from, to, nav::blockers::walls)
               : in_plain_reach(current, from, to, reach);
}

bool holds_ammunition(const state& current, thing_id which) {
    const level::thing_spec& spec = current.spec_of(which);
    return spec.acts_as == mechanism::pickup && spec.gives.magazines > 0 && current[which].on;
}

bool can_put_right(const state& current, actor_id who, thing_id which) {
    const mechanism acts_as = current.spec_of(which).acts_as;
    if (acts_as == mechanism::crate) {
        return current[which].on;
    }
    return acts_as != mechanism::pickup && !is_as_expected(current, which, expects_on(current, who, which)) &&
           (has_key_for(current, who, which) || (acts_as == mechanism::door && current[which].on));
}

actor_id body_in_reach(const state& current) {
    const vec2 from = current.player().position;
    actor_id nearest = actor_id::nobody;
    float range = reach;
    for (const actor_id each : current.fallen) {
        if (!current[each].immovable && !current[each].removed &&
            in_plain_reach(current, from, current[each].position, range)) {
            nearest = each;
            range = distance(from, current[each].position);
        }
    }
    return nearest;
}

bool in_plain_reach(const state& current, vec2 from, vec2 to, float range) {
    return distance_squared(from, to) <= range * range && nav::line_of_sight(current.grid, from, to);
}

const stall* stall_in_reach(const state& current) {
    const stall* nearest = nullptr;
    float range = trade_reach;
    for (const stall& each : current.stalls) {
        if (in_plain_reach(current, current.player().position, current[each.seller].position, range)) {
            nearest = &each;
            range = distance(current.player().position, current[each.seller].position);
        }
    }
    return nearest;
}

thing_id panel_in_reach(const state& current, actor_id who) {
    return first_in_reach(current, who, [&](thing_id each) {
        return current.spec_of(each).acts_as == mechanism::alarm && current[each].on;
    });
}

bool can_start(const state& current, actor_id who, action act) {
    const actor& doer = current[who];
    if (!doer.alive || doer.busy()) {
        return false;
    }
    const thing_id meant = current.intents[index_of(who)].thing;
    switch (act) {
    case action::strike:
        return true;
    case action::shoot:
        return doer.carried.loaded > 0;
    case action::throw_item:
        return doer.carried.items[current.intents[index_of(who)].item] > 0;
    case action::reload:
        return doer.carried.spare > 0 &&
               doer.carried.loaded < static_cast<std::int32_t>(current.stats_of(who).magazine);
    case action::use:
        return static_cast<bool>(find_usable(current, who));
    case action::take_ammunition:
        return first_in_reach(current, who, [&](thing_id each) { return holds_ammunition(current, each); }) !=
               thing_id::none;
    case action::raise_alarm:
        return panel_in_reach(current, who) != thing_id::none;
    case action::buy:
        return who == actor_id::player && stall_in_reach(current) != nullptr;
    case action::drag:
        return who == actor_id::player &&
               (current.dragged != actor_id::nobody || body_in_reach(current) != actor_id::nobody);
    case action::put_right:
        return meant != thing_id::none && can_put_right(current, who, meant) && in_reach(current, who, meant);
    case action::smash:
        return meant != thing_id::none &&
               current.spec_of(meant).acts_as == (current[meant].on ? mechanism::crate : mechanism::door) &&
               in_reach(current, who, meant);
    case action::none:
        break;
    }
    return false;
}

actor_id takedown_target(const state& current) {
    const actor& player = current.player();
    return nearest_npc(current, [&](actor_id who) {
        const actor& each = current[who];
        if (!each.alive || each.takedown_proof || current.is_ally(actor_id::player, who) ||
            !in_plain_reach(current, player.position, each.position, current.stats.front().attack_range)) {
            return false;
        }
        const vec2 towards = normalized(each.position - player.position);
        return !current.intents[index_of(who)].alert && dot(each.facing, -towards) < takedown_behind &&
               dot(player.facing, towards) > takedown_facing;
    });
}

usable find_usable(const state& current, actor_id who) {
    const actor& user = current[who];
    // Of two things in reach, the one that the actor points at or faces wins.
    const vec2 aim = current.intents[index_of(who)].aim;
    const vec2 hand = distance(aim, user.position) <= reach ? aim : user.position + user.facing * 0.5F;
    usable best;
    const auto consider = [&](const usable& found) {
        if (!best || distance_squared(hand, found.position) < distance_squared(hand, best.position)) {
            best = found;
        }
    };
    current.catalogue->for_each_near(user.position, reach, [&](thing_id each) {
        if (answers_to_use(current, who, each) && in_reach(current, who, each)) {
            consider({.thing = each, .position = current[each].position});
        }
    });
    if (const stall* shop = who == actor_id::player ? stall_in_reach(current) : nullptr) {
        consider({.is_stall = true, .position = current[shop->seller].position});
    }
    return best;
}

} // namespace vigil::world
