#pragma once

#include "game/match/bot/outlook.hpp"
#include "game/match/script.hpp"
#include "game/nav/tile_search.hpp"

#include <optional>
#include <vector>

namespace vigil::match {

/// What the bot's leaves work on: what it sees on this tick, the way that it has planned, and its answer.
struct bot_hands {
    const match* played = nullptr;
    std::optional<outlook> seen;
    player_input input;

    void begin_tick(const match& current);

    /// Heads for a place by the least risky way. Returns false when there is none.
    bool travel(vec2 goal, level::gait pace);
    /// Whether the next few tiles of the planned way are watched.
    bool way_is_watched() const;

private:
    void plan(vec2 goal);

    nav::tile_search search_;
    std::vector<nav::tile> path_;
    script_state walk_;
    vec2 planned_for_;
    tick planned_ = world::long_ago;
};

} // namespace vigil::match
