#pragma once

#include "game/level/factions.hpp"
#include "game/world/intent.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <compare>
#include <cstdint>

namespace vigil::world {

/// What an actor's hands are busy with. Each lasts from `activity_began` to `activity_ends`.
enum class activity : std::uint8_t {
    none,
    winding_up,
    aiming,
    throwing,
    reloading,
    taking_ammunition,
    raising_alarm,
    putting_right,
    smashing,
    /// Into a hiding place. The player stands for a moment, and so can let go of the keys.
    climbing_in,
    /// The follow-through of a blow, shot or throw.
    recovering,
    /// Knocked back: the body coasts, and intents count for nothing.
    staggered,
};

/// How the last action that the actor was asked for went.
enum class action_result : std::uint8_t {
    none,
    in_progress,
    /// It could not start.
    refused,
    /// It was cancelled, or a hit broke it off.
    interrupted,
    /// A blow was released and met nobody.
    missed,
    done,
};

struct inventory {
    /// Rounds in the magazine.
    std::int32_t loaded = 0;
    /// Rounds besides those.
    std::int32_t spare = 0;
    level::item_counts items;
    std::int32_t coins = 0;
};

struct pose {
    vec2 position;
    /// A unit vector.
    vec2 facing{1, 0};
};

/// That `who` treats another as an enemy, though their factions are not, for having been attacked.
struct grudge {
    actor_id who = actor_id::nobody;
    actor_id against = actor_id::nobody;

    friend auto operator<=>(const grudge&, const grudge&) = default;
};

/// A new value for one of `level::stat_declarations`.
struct stat_change {
    std::uint32_t stat = 0;
    float value = 0;
};

/// A stat change in force.
struct stat_override {
    actor_id who = actor_id::nobody;
    std::uint32_t ticket = 0;
    std::uint32_t stat = 0;
    float value = 0;
    float before = 0;
};

/// The player, an NPC, or the body of either.
struct actor {
    vec2 position;
    /// A unit vector.
    vec2 facing{1, 0};
    /// How it really moved in the last step, in tiles per second.
    vec2 velocity;
    /// Where it was a step ago.
    pose previous;
    float health = 0;
    bool alive = true;
    /// The gait that it keeps to, also while standing.
    gait pace = gait::walk;
    activity doing = activity::none;
    /// What it is throwing.
    level::item in_hand = level::item::stone;
    action_result result = action_result::none;
    tick activity_began = long_ago;
    tick activity_ends = long_ago;
    tick blind_until = long_ago;
    tick last_hit = long_ago;
    tick died = long_ago;
    inventory carried;
    level::faction_id faction = level::faction_id::guards;
    bool immovable = false;
    bool takedown_proof = false;
    /// Whether it is in `state::grudges`, which most are not.
    bool has_grudge = false;
    /// Who last hit it on purpose, and when.
    actor_id attacker = actor_id::nobody;
    tick attacked = long_ago;
    key_set keys = 0;
    /// The hiding place that it is in, alive or dead.
    thing_id hidden_in = thing_id::none;
    /// The director has taken it out of the match. It counts as a body that nobody can find.
    bool removed = false;

    bool busy() const { return doing != activity::none; }
    bool hidden() const { return hidden_in != thing_id::none || removed; }
    bool blinded(tick now) const { return now < blind_until; }

    /// For drawing between steps: 0 is the previous pose and 1 the present one.
    pose pose_at(float share) const {
        const vec2 turned = normalized(lerp(previous.facing, facing, share));
        return {lerp(previous.position, position, share), turned == vec2{} ? facing : turned};
    }
};

} // namespace vigil::world
