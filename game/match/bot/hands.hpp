#pragma once

#include "game/match/bot/journey.hpp"

namespace vigil::match {

/// What the bot's leaves work on: what it sees on this tick, the way that it has planned, and its answer.
struct bot_hands {
    const match* played = nullptr;
    std::optional<outlook> seen;
    player_input input;

    void begin_tick(const match& current);

    const world::actor& player() const { return played->state().player(); }

    /// Heads for a place by the least risky way. Returns false once there, or when there is no way.
    bool travel(vec2 place, level::gait pace);
    double time_without_headway() const { return way_.time_without_headway(played->now()); }
    /// Where an NPC is who watches the way to the goal, between here and the next shadow.
    std::optional<vec2> watcher() const;
    /// Where a stone would draw that NPC furthest from the way.
    std::optional<vec2> decoy() const;
    /// The safest tile that is a few steps away at most.
    vec2 hiding_place() const;

private:
    journey way_;
    /// To anywhere but the goal, so that the way there stays known.
    journey errand_;
    mutable nav::tile_search surroundings_;
};

} // namespace vigil::match
