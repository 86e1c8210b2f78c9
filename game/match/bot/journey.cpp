#include "game/match/bot/journey.hpp"

#include "game/nav/route_finder.hpp"

#include <algorithm>

namespace vigil::match {
namespace {

constexpr tick replan_interval = 30;
constexpr std::size_t tile_budget = 20'000;
/// Short legs keep a route on the shadows that it was planned along.
constexpr float longest_leg = 2;

} // namespace

void journey::aim_for(vec2 goal, const world::state& current, const outlook& seen) {
    const bool rewound = current.now < planned_;
    const bool afresh = rewound || distance(goal, goal_) > 0.5F;
    if (!afresh && current.now - planned_ < replan_interval) {
        return;
    }
    const vec2 from = current.player().position;
    planned_ = current.now;
    goal_ = goal;
    // A walk that has had a tick keeps the route that it is given.
    walk_ = {.ticks = 1};
    const auto risk = [&](nav::tile tile) { return seen.risk_of(tile); };
    const nav::medium pushing{.crate_cost = nav::usual_crate_cost, .keys = current.player().keys};
    if (search_.find(current.grid, nav::tile_of(from), nav::tile_of(goal), risk, tile_budget, pushing)) {
        search_.trace(nav::tile_of(goal), tiles_);
        nav::smooth_path(current.grid, tiles_, walk_.route, longest_leg);
        walk_.route.push_back(goal);
    } else {
        tiles_.clear();
        nav::route_finder().find(current.grid, from, goal, walk_.route, nav::usual_crate_cost,
                                 current.player().keys);
    }
    std::reverse(walk_.route.begin(), walk_.route.end());
    if (afresh || tiles_.size() < fewest_tiles_) {
        fewest_tiles_ = tiles_.size();
        headway_ = current.now;
    }
}

std::optional<player_input> journey::follow(level::gait pace, const world::state& current) {
    const level::script_step step{.kind = level::step_kind::walk, .at = goal_};
    player_input input = follow_script({&step, 1}, current, walk_);
    input.pace = pace;
    return walk_.route.empty() ? std::nullopt : std::optional{input};
}

std::span<const nav::tile> journey::tiles_from(vec2 place) const {
    const auto nearer = [&](nav::tile a, nav::tile b) {
        return distance_squared(level::centre_of(a), place) < distance_squared(level::centre_of(b), place);
    };
    return {std::min_element(tiles_.begin(), tiles_.end(), nearer), tiles_.end()};
}

} // namespace vigil::match
