#pragma once

#include "game/level/player_input.hpp"
#include "game/level/things.hpp"

#include <vigil/vec2.hpp>

#include <cstddef>
#include <cstdint>

namespace vigil::world {

/// An actor's place in `state::actors`. The fallen stay there, so an id holds for the whole match.
enum class actor_id : std::uint32_t { player = 0, nobody = 0xffff'ffff };

constexpr std::size_t index_of(actor_id who) {
    return static_cast<std::size_t>(who);
}

constexpr actor_id actor_at(std::size_t index) {
    return static_cast<actor_id>(index);
}

using level::gait;
using level::key_set;
using level::mechanism;
using level::thing_id;

enum class action : std::uint8_t {
    none,
    /// Winds up a blow. The player's, from behind an NPC who is not alert, is a silent takedown.
    strike,
    /// Takes aim, then fires at `aim`. With an empty magazine it reloads.
    shoot,
    /// Throws one `item` at `aim`.
    throw_item,
    reload,
    /// Works the nearest thing in reach; `find_usable` says which.
    use,
    /// Fills up from an ammunition box in reach.
    take_ammunition,
    /// Works an alarm panel in reach, and reports the intruder at `aim`.
    raise_alarm,
    /// Asks the stall in reach for its offer number `choice`.
    buy,
    /// The player takes hold of a body in reach, or lets go of it.
    drag,
    /// Closes, relights or mends `thing`, in reach, and what it works. A crate it hauls a step towards `aim`.
    put_right,
    /// Breaks up a crate, or bursts a door open: `thing`, in reach.
    smash,
};

/// What an actor tries to do, whoever decides it. `act` and `cancel` count for one step; the rest stands.
struct intent {
    /// Tiles per second.
    vec2 velocity;
    /// The direction to turn to, of any length. Zero faces the way that the actor moves.
    vec2 facing;
    /// The point that `act` is aimed at. A shot or throw follows it until it is released.
    vec2 aim;
    /// Whom an NPC's blow or shot is meant for. The player's blow lands on whoever is in front.
    actor_id target = actor_id::player;
    thing_id thing = thing_id::none;
    gait pace = gait::walk;
    /// Ignored while the actor is busy, and when it lacks the means; `can_start` tells beforehand.
    action act = action::none;
    level::item item = level::item::stone;
    std::uint8_t choice = 0;
    /// Drops a blow, shot, throw, reload or alarm in progress, before `act` is looked at.
    bool cancel = false;
    /// An alert actor cannot be taken down.
    bool alert = false;
    /// Turns aside blows from the front, and staggers whoever struck.
    bool blocking = false;
};

} // namespace vigil::world
