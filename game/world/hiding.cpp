#include "game/nav/rays.hpp"
#include "game/world/rules.hpp"

#include <vigil/assert.hpp>

#include <utility>

// Hiding places, those who look into them, and the bodies that the player drags to them.
namespace vigil::world {
namespace {

/// Near enough that the player goes on finding what a body carries.
constexpr float trailing_distance = 0.6F;
/// Within this of a hiding place's middle, one is in it.
constexpr float hiding_radius = 0.55F;
/// One who is pulled out stumbles clear of it, and is on show for long enough to be recognised.
constexpr float pulled_speed = 7;
constexpr float pulled_seconds = 0.6F;

thing_id free_hiding_place_at(const state& current, vec2 point) {
    thing_id found = thing_id::none;
    current.catalogue->for_each_near(point, hiding_radius, [&](thing_id each) {
        if (current.spec_of(each).acts_as == mechanism::hiding_place && current[each].on &&
            !current[each].occupied && has_key_for(current, actor_id::player, each)) {
            found = each;
        }
    });
    return found;
}

void pull_body(state& changed) {
    const vec2 hands = changed.player().position;
    actor& body = changed[changed.dragged];
    const vec2 offset = hands - body.position;
    if (length(offset) <= trailing_distance) {
        return;
    }
    body.facing = normalized(offset);
    const vec2 pulled = hands - body.facing * trailing_distance;
    const bool is_clear =
        nav::line_of_sight(changed.grid, hands, pulled, nav::blocks_sight | nav::blockers::low_cover);
    body.position = is_clear ? pulled : lerp(pulled, hands, 0.7F);
}

} // namespace

void hide(state& changed, actor_id who, thing_id place) {
    VIGIL_ASSERT(!changed[place].occupied || changed[place].user == who);
    come_out(changed, who);
    actor& hider = changed[who];
    hider.hidden_in = place;
    hider.position = changed.grid.land().clear_of_walls(changed[place].position, nav::actor_radius);
    changed[place].user = who;
    changed[place].occupied = true;
    report(changed, hider.alive ? event_kind::hid : event_kind::stowed, hider.alive ? who : actor_id::player,
           place);
    changed.events.back().other = hider.alive ? actor_id::nobody : who;
}

void come_out(state& changed, actor_id who) {
    const thing_id place = std::exchange(changed[who].hidden_in, thing_id::none);
    if (place == thing_id::none) {
        return;
    }
    changed[place].user = actor_id::nobody;
    changed[place].occupied = false;
    ++changed.things_freed;
    if (changed[who].alive) {
        report(changed, event_kind::came_out, who, place);
    }
}

void look_into(state& changed, thing_id place, actor_id who) {
    report(changed, event_kind::used, who, place, changed.spec_of(place).kinds.front());
    const actor_id inside = changed[place].user;
    if (inside == actor_id::nobody || changed[inside].hidden_in != place ||
        (changed[inside].alive && changed.is_ally(who, inside))) {
        return;
    }
    come_out(changed, inside);
    if (changed[inside].alive) {
        // Past the puller's shoulder, since the puller is in the way.
        const vec2 out = normalized(changed[who].position - changed[inside].position);
        stagger(changed, inside, normalized(out + perpendicular(out)) * pulled_speed, pulled_seconds);
    }
}

void take_hold(state& changed, actor_id body) {
    come_out(changed, actor_id::player);
    come_out(changed, body);
    changed.dragged = body;
    changed.events.push_back(
        {.kind = event_kind::dragged, .who = actor_id::player, .other = body, .at = changed[body].position});
}

void let_go(state& changed, thing_id into) {
    const actor_id body = std::exchange(changed.dragged, actor_id::nobody);
    if (body == actor_id::nobody) {
        return;
    }
    into = into == thing_id::none ? free_hiding_place_at(changed, changed[body].position) : into;
    if (into != thing_id::none) {
        hide(changed, body, into);
    } else {
        changed.events.push_back({.kind = event_kind::dropped,
                                  .who = actor_id::player,
                                  .other = body,
                                  .at = changed[body].position});
    }
}

void update_hiding(state& changed) {
    const actor& player = changed.player();
    const bool is_still = player.doing == activity::climbing_in ||
                          (changed.intents.front().velocity == vec2{} && !player.busy());
    if (changed.dragged != actor_id::nobody) {
        pull_body(changed);
    } else if (player.hidden() &&
               (!is_still || distance(player.position, changed[player.hidden_in].position) > hiding_radius)) {
        come_out(changed, actor_id::player);
    } else if (!player.hidden() && is_still && player.pace == gait::sneak) {
        if (const thing_id place = free_hiding_place_at(changed, player.position); place != thing_id::none) {
            hide(changed, actor_id::player, place);
        }
    }
}

} // namespace vigil::world
