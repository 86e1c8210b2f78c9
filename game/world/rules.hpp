#pragma once

#include "game/level/definition.hpp"
#include "game/world/physics.hpp"
#include "game/world/state.hpp"

#include <algorithm>
#include <limits>

// The rules that `world` applies to its state. Only this folder includes this.
namespace vigil::world {

// In the order of a step.

/// Starts actions, turns each actor, and gives it the velocity that the physics is to try.
void obey_intents(state& changed);
void fly_projectiles(state& changed, const std::vector<bullet_strike>& strikes);
/// Lands the blows, shots, throws and chores whose time has come.
void finish_activities(state& changed);
void update_things(state& changed, const physics& bodies);
void update_hiding(state& changed);
void sound_footsteps(state& changed);
void pick_up(state& changed);

// actions.cpp

void begin_activity(actor& doer, activity kind, tick now, float seconds);
/// Drops what can be dropped: anything but a follow-through or a stagger.
void interrupt(actor& doer);

// combat.cpp

void stagger(state& changed, actor_id who, vec2 velocity, float seconds);
void take_down(state& changed, actor_id victim);
/// Returns whether it met somebody.
bool release_blow(state& changed, actor_id who);
void release_shot(state& changed, actor_id who);
void release_throw(state& changed, actor_id who);

// sides.cpp

/// Records an attack that was made on purpose.
void note_attack(state& changed, actor_id victim, actor_id by);

// things.cpp

/// Fills in all that follows from `state::catalogue`.
void place_things(state& made);
void report(state& changed, event_kind kind, actor_id who, thing_id which, std::string text = {});
/// Heeds no lock. A door closes once its doorway is clear.
void turn(state& changed, thing_id which, bool on, actor_id who);
void work_linked(state& changed, thing_id which, actor_id who);
void set_locked(state& changed, thing_id which, bool locked);
/// Opens a door, if there is one, for somebody in its way. Behind an NPC it swings shut again.
void pass_door(state& changed, thing_id door, actor_id who);
/// Does what using a thing does. Returns false if it is locked to the actor.
bool operate(state& changed, thing_id which, actor_id who);
void put_right(state& changed, thing_id which, actor_id who);

// hiding.cpp

void hide(state& changed, actor_id who, thing_id place);
void come_out(state& changed, actor_id who);
void look_into(state& changed, thing_id place, actor_id who);
void take_hold(state& changed, actor_id body);
/// The body goes into a hiding place: the one given, or else any that it lies on.
void let_go(state& changed, thing_id into = thing_id::none);

// pickups.cpp

void give(state& changed, actor_id who, good what, std::int32_t amount);
void take(state& changed, thing_id pickup, actor_id who);
void ask_to_buy(state& changed, std::int32_t choice);

// noises.cpp

void sound(state& changed, const noise& made);

// state.cpp

/// Whether nothing that stops a blow is between two points.
bool in_plain_reach(const state& current, vec2 from, vec2 to, float range);
/// A working panel within `reach`, if there is one.
thing_id panel_in_reach(const state& current, actor_id who);

/// Of the NPCs that pass a test, the nearest to the player; or nobody.
template <class Test>
actor_id nearest_npc(const state& current, Test passes) {
    actor_id nearest = actor_id::nobody;
    float least = std::numeric_limits<float>::max();
    for (std::size_t index = 1; index < current.actors.size(); ++index) {
        const float apart = distance_squared(current.actors[index].position, current.player().position);
        if (apart < least && passes(actor_at(index))) {
            nearest = actor_at(index);
            least = apart;
        }
    }
    return nearest;
}

/// Adds to a count of goods or coins without overflowing it.
inline void add_to(std::int32_t& count, std::int32_t amount) {
    count =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(std::int64_t{count} + amount, 0, 1'000'000'000));
}

/// Ends a life, and reports nothing.
void fall(state& changed, actor_id victim);

} // namespace vigil::world
