#pragma once

#include "game/nav/terrain.hpp"
#include "game/world/intent.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vigil::world {

/// All that changes about a door, a lamp, a pickup or any other thing.
struct thing {
    vec2 position;
    /// Open, lit, working or there to be taken, as `level::mechanism` says.
    bool on = true;
    /// What those who live here expect `on` to be, and what the enemies of `usual_by` expect.
    bool usually_on = true;
    bool enemies_expect = true;
    /// Only those with its key can open or use it.
    bool locked = false;
    /// Its user has arrived.
    bool occupied = false;
    /// Who has reserved it, or is hidden in it.
    actor_id user = actor_id::nobody;
    /// The NPC who last set `usually_on`.
    actor_id usual_by = actor_id::nobody;
    std::int32_t uses = 0;
    /// When `on` last changed, and who did that.
    tick changed = long_ago;
    actor_id changed_by = actor_id::nobody;
};

struct closing_door {
    thing_id door = thing_id::none;
    tick due = 0;
    /// Nobody when it swings shut by itself.
    actor_id by = actor_id::nobody;
};

/// The moving part of a thing that acts as a crate. Once smashed it is at `level::nowhere`.
struct crate {
    vec2 position;
    vec2 previous;
    vec2 velocity;
    thing_id thing = thing_id::none;
};

/// A shadow that a lamp lights.
struct lit_tile {
    nav::cell at = 0;
    thing_id by = thing_id::none;

    friend auto operator<=>(const lit_tile&, const lit_tile&) = default;
};

/// The latest alarm.
struct alarm_call {
    tick raised = long_ago;
    actor_id by = actor_id::nobody;
    vec2 panel;
    /// Where the intruder was said to be.
    vec2 reported;
};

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
    /// When a bullet is spent, or an item goes off or is gone.
    tick expires = 0;
    /// Unset for a bullet.
    std::optional<level::item> item;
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
