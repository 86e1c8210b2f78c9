#pragma once

#include "game/match/bot/outlook.hpp"
#include "game/match/script.hpp"
#include "game/nav/tile_search.hpp"

#include <optional>
#include <span>
#include <vector>

namespace vigil::match {

/// The least risky way from the player to one place, kept up to date as the NPCs move.
class journey {
public:
    /// Plans again if the goal is a new one, or the plan is stale.
    void aim_for(vec2 goal, const world::state& current, const outlook& seen);
    /// The input that goes on along the way, opening doors. Nothing at its end, or when there is no way.
    std::optional<player_input> follow(level::gait pace, const world::state& current);
    /// The tiles of the way, from the one nearest to `place`.
    std::span<const nav::tile> tiles_from(vec2 place) const;
    /// Seconds since the way that is left was last at its shortest.
    double time_without_headway(tick now) const { return world::to_seconds(now - headway_); }

private:
    nav::tile_search search_;
    std::vector<nav::tile> tiles_;
    script_state walk_;
    vec2 goal_;
    tick planned_ = world::long_ago;
    std::size_t fewest_tiles_ = 0;
    tick headway_ = 0;
};

} // namespace vigil::match
