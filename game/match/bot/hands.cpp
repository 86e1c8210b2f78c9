#include "game/match/bot/hands.hpp"

#include "game/nav/route_finder.hpp"

#include <algorithm>
#include <cstdlib>

namespace vigil::match {
namespace {

constexpr tick replan_interval = 30;
constexpr std::size_t tile_budget = 20'000;
/// Short legs keep a route on the shadows that it was planned along.
constexpr float longest_leg = 3;
constexpr float looks_ahead = 2.2F;

} // namespace

void bot_hands::begin_tick(const match& current) {
    played = &current;
    seen.emplace(current);
    input = {};
}

void bot_hands::plan(vec2 goal) {
    const world::state& current = played->state();
    const vec2 from = current.player().position;
    planned_ = current.now;
    planned_for_ = goal;
    // A walk that has had a tick keeps the route that it is given.
    walk_ = {.ticks = 1};
    const auto risk = [&](nav::tile tile) { return seen->risk_of(tile); };
    const nav::medium pushing{.crate_cost = nav::usual_crate_cost};
    if (search_.find(current.grid, nav::tile_of(from), nav::tile_of(goal), risk, tile_budget, pushing)) {
        search_.trace(nav::tile_of(goal), path_);
        nav::smooth_path(current.grid, path_, walk_.route, longest_leg);
        walk_.route.push_back(goal);
    } else {
        path_.clear();
        nav::route_finder().find(current.grid, from, goal, walk_.route);
    }
    std::reverse(walk_.route.begin(), walk_.route.end());
}

bool bot_hands::travel(vec2 goal, level::gait pace) {
    if (std::abs(played->now() - planned_) >= replan_interval || distance(goal, planned_for_) > 0.5F ||
        walk_.route.empty()) {
        plan(goal);
    }
    const level::script_step step{.kind = level::step_kind::walk, .at = goal};
    input = follow_script({&step, 1}, played->state(), walk_);
    input.pace = pace;
    return !walk_.route.empty();
}

bool bot_hands::way_is_watched() const {
    const vec2 player = played->state().player().position;
    return std::any_of(path_.begin(), path_.end(), [&](nav::tile tile) {
        return distance(level::centre_of(tile), player) < looks_ahead &&
               seen->watched(level::centre_of(tile));
    });
}

} // namespace vigil::match
