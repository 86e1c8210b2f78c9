#include "game/npc/senses/senses.hpp"

#include "game/npc/senses/beliefs.hpp"
#include "game/npc/senses/contacts.hpp"
#include "game/npc/senses/expectations.hpp"
#include "game/npc/senses/hearing.hpp"
#include "game/npc/senses/voice.hpp"

namespace vigil::npc {
namespace {

/// How far back along a hit its victim takes the attacker to be.
constexpr float felt_distance = 1.5F;
/// A blow that it sees from this near puts it on its guard.
constexpr float swing_range = 3.5F;

void feel_hit(const scene& at, const world::event& hit) {
    const world::state& current = at.current();
    if (hit.who == actor_id::player || hit.other == actor_id::nobody || !current[hit.who].alive ||
        !current.is_enemy(hit.who, hit.other)) {
        return;
    }
    contact& attacker = meet(at.npcs[hit.who], hit.other);
    attacker.attacked_it = at.now();
    const vec2 place = at.position_of(hit.who);
    const vec2 guess = place - normalized(hit.direction) * felt_distance;
    const vec2 from = has_in_sight(at, hit.who, hit.other)             ? at.position_of(hit.other)
                      : at.grid().land().walkable(nav::tile_of(guess)) ? guess
                                                                       : place;
    learn_of_enemy(at, hit.who, {.who = hit.other, .at = from, .when = at.now()});
}

void see_swing(const scene& at, const world::event& blow) {
    at.for_each_npc_within(blow.at, swing_range, [&](actor_id who) {
        if (mind& self = at.npcs[who]; self.lead.who == blow.who && self.sees_target()) {
            self.swung_at = at.now();
        }
    });
}

void feel(const scene& at) {
    for (const world::event& happened : at.world.earlier_events()) {
        if (happened.kind == world::event_kind::hit || happened.kind == world::event_kind::blocked) {
            feel_hit(at, happened);
        } else if (happened.kind == world::event_kind::attack) {
            see_swing(at, happened);
        } else if (happened.kind == world::event_kind::death) {
            witness_death(at, happened.who);
        }
    }
}

} // namespace

void sense(const scene& at) {
    take_census(at);
    // The most exact source comes first, since later news of the same tick is not taken.
    keep_watch(at);
    hear_noises(at);
    feel(at);
    hear_alarm(at);
    hear_calls(at);
    check_expectations(at);
}

} // namespace vigil::npc
