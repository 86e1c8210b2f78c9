#pragma once

#include "game/world/intent.hpp"

#include <vigil/vec2.hpp>

#include <cstdint>
#include <string>

namespace vigil::world {

enum class noise_kind : std::uint8_t { footsteps, blow, shot, stone, flashbang, door, fall, other };

struct noise {
    vec2 at;
    /// How many tiles of open path it carries.
    float radius = 0;
    noise_kind kind = noise_kind::other;
    actor_id source = actor_id::nobody;
};

/// Each comment names the fields of `event` that the kind fills besides `who` and `at`.
enum class event_kind : std::uint8_t {
    /// An NPC becomes sure that it sees `other`, an enemy.
    spotted,
    /// A blow starts, at `other`.
    wind_up,
    /// A blow or shot is released, from `at` in `direction`. `text` is "blow" or "shot".
    attack,
    /// `who` takes `amount` damage from `other`, pushed in `direction`.
    hit,
    /// `other` did it.
    death,
    /// `who` takes `other` down. A `death` follows.
    takedown,
    /// `text` is the item; `at` is where it is aimed.
    thrown,
    /// A bullet stops at something other than an actor, flying in `direction`.
    impact,
    /// A flashbang goes off, blinding to `amount` tiles.
    flash,
    /// For `amount` seconds, by `other`.
    blinded,
    /// `amount` rounds are now loaded.
    reloaded,
    /// `text` is the kind of noise and `amount` its radius.
    noise,
    /// `text` is the line.
    say,
    door_opened,
    door_closed,
    /// `at` is the panel.
    alarm,
    alarm_disabled,
    /// `amount` of `text`: a pickup's type, a key's name or "coins".
    picked_up,
    /// `who` sells `text` to `other` for `amount` coins.
    trade,
    /// An NPC's awareness changes to `text`.
    awareness,
    /// An NPC tells those in earshot about `at`. `text` is the subject.
    called_out,
    /// An NPC notices the body of `other`.
    found_body,
    /// An NPC takes the role `text` in its squad.
    role,
    /// A tree's `log` leaf says `text`.
    log,
    /// The sandbox adds an NPC.
    spawned,
    /// `who` turns aside the blow of `other`.
    blocked,
    /// `who` starts to use `thing`, of the type `text`.
    used,
    /// `thing` turns `text`: "on" or "off".
    switched,
    /// `who` lacks the key `text` to `thing`.
    tried_lock,
    locked,
    unlocked,
    /// `thing` was a crate.
    smashed,
    /// `who` gets into the hiding place `thing`, and out of it.
    hid,
    came_out,
    /// The player takes hold of the body of `other`, lets go of it, and hides it in `thing`.
    dragged,
    dropped,
    stowed,
    /// The director sets the goal or the caption to `text`, sends the signal `text`, or marks a checkpoint.
    goal,
    caption,
    signal,
    checkpoint,
};

inline constexpr std::size_t event_kind_count = static_cast<std::size_t>(event_kind::checkpoint) + 1;

struct event {
    event_kind kind = event_kind::log;
    actor_id who = actor_id::nobody;
    actor_id other = actor_id::nobody;
    vec2 at;
    vec2 direction;
    float amount = 0;
    std::string text;
    /// The name of the thing concerned, if it has one.
    std::string thing;
};

const char* name_of(noise_kind kind);

} // namespace vigil::world
