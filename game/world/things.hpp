#pragma once

#include "game/world/intent.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace vigil::world {

struct door {
    vec2 position;
    bool open = false;
    /// Whether it is walked through from left to right, not from top to bottom.
    bool crossed_sideways = false;
    /// When it last opened or closed.
    tick moved = long_ago;
    /// When a door that an NPC opened tries to swing shut.
    tick closes = last_tick;
};

struct crate {
    vec2 position;
    vec2 previous;
    vec2 velocity;
};

/// An objective or an ammunition box. The player takes one by walking over it; NPCs only fill up from a box.
struct pickup {
    vec2 position;
    bool taken = false;
};

struct alarm_panel {
    vec2 position;
    /// The player has cut its wires.
    bool disabled = false;
};

/// The latest alarm.
struct alarm_call {
    tick raised = long_ago;
    actor_id by = actor_id::nobody;
    vec2 panel;
    /// Where the intruder was said to be.
    vec2 reported;
};

enum class projectile_kind : std::uint8_t { bullet, stone, flashbang };

struct projectile {
    vec2 position;
    vec2 previous;
    vec2 velocity;
    /// Where it was released.
    vec2 origin;
    actor_id owner = actor_id::nobody;
    /// Whom a bullet is meant for.
    actor_id target = actor_id::nobody;
    float damage = 0;
    tick released = 0;
    /// When a throw comes down; it rolls from there.
    tick lands = 0;
    /// When a bullet is spent, a stone is gone or a flashbang goes off.
    tick expires = 0;
    projectile_kind kind = projectile_kind::bullet;
    /// It ended in the last step, and the next removes it.
    bool spent = false;
};

/// An actor's latest line, which is to be shown while `state::now` is below `until`.
struct spoken_line {
    std::string text;
    tick began = long_ago;
    tick until = long_ago;
};

enum class good : std::uint8_t { ammunition, stones, flashbangs, health };

struct offer {
    good what = good::ammunition;
    std::int32_t amount = 1;
    std::int32_t price = 0;
};

/// Stock on show. The player asks for an offer, and the seller's tree answers with `world::sell`.
struct stall {
    static constexpr std::int32_t no_request = -1;

    actor_id seller = actor_id::nobody;
    std::vector<offer> offers;
    /// The offer that the player has asked for.
    std::int32_t request = no_request;
};

enum class sale : std::uint8_t { not_asked, sold, too_dear };

const char* name_of(good what);

} // namespace vigil::world
