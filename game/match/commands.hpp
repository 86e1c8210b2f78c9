#pragma once

#include "game/world/intent.hpp"

#include <vigil/json/value.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <variant>

// What can be done to a match from outside, between two steps. Each is recorded and replayed. One that makes
// no sense, such as a teleport into a wall, does nothing.
namespace vigil::match {

struct content;

struct set_invulnerable {
    bool on = true;
};

struct set_invisible {
    bool on = true;
};

struct teleport {
    world::actor_id who = world::actor_id::player;
    vec2 to;
};

/// Adds an NPC that holds its post, to the squad of those that name none.
struct spawn {
    std::string type = "guard";
    vec2 at;
    /// Radians.
    float facing = 0;
};

struct make_noise {
    vec2 at;
    float radius = 8;
};

/// Sounds the alarm, as a panel does.
struct raise_alarm {
    /// Where the intruder is said to be.
    vec2 reported;
};

enum class forced : std::uint8_t { no, success, failure };

/// Makes a node of an NPC's tree give a result without running, until it is set to `forced::no`.
struct force_result {
    world::actor_id who = world::actor_id::nobody;
    std::uint32_t node = 0;
    forced result = forced::no;
};

struct set_blackboard {
    world::actor_id who = world::actor_id::nobody;
    /// As an expression names it: `ammo`, `group.alarm`.
    std::string key;
    /// As a level's `blackboard` gives it.
    json::value value;
};

/// The factors of `world::handicap`. A recording keeps them, so it outlasts a change to what "easy" means.
struct set_handicap {
    float damage_taken = 1;
    float noticed = 1;
};

/// Swaps in edited trees and types. The level must be the same one.
struct reload {
    std::shared_ptr<const content> edited;
};

using command = std::variant<set_invulnerable, set_invisible, teleport, spawn, make_noise, raise_alarm,
                             force_result, set_blackboard, reload, set_handicap>;

} // namespace vigil::match
