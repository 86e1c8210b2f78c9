#include "tests/support/walkers.hpp"

#include "game/level/load.hpp"
#include "tests/support/map_from_rows.hpp"

#include <algorithm>

namespace vigil::tests {
namespace {

world::world stage_of(std::vector<std::string_view> rows) {
    rows.insert(rows.end(), {"#", "P"});
    const auto row =
        std::find_if(rows.begin(), rows.end(), [](auto text) { return text.find('P') != text.npos; });
    world::world made(world::empty_state(level::level_of(map_from_rows(rows)), 1));
    made.add({.position = {static_cast<float>(row->find('P')), static_cast<float>(row - rows.begin())}});
    return made;
}

} // namespace

walkers::walkers(std::vector<std::string_view> rows) : stage(stage_of(std::move(rows))) {}

world::actor_id walkers::add(vec2 at, const level::stats& stats) {
    return stage.add({.position = at, .stats = stats});
}

world::actor_id walkers::add_patrol(vec2 at, std::vector<vec2> waypoints, npc::move_options options,
                                    const level::stats& stats) {
    patrols.push_back({add(at, stats), std::move(waypoints), options});
    return patrols.back().who;
}

void walkers::step() {
    stage.begin_step();
    for (patrol& each : patrols) {
        const npc::move_status status =
            moves.go_to(state(), each.who, each.waypoints[each.next], each.options);
        if (status != npc::move_status::moving) {
            ++(status == npc::move_status::arrived ? each.arrivals : each.times_blocked);
            each.next = (each.next + 1) % each.waypoints.size();
        }
    }
    moves.step(stage);
    for (std::size_t index = 1; index < state().actors.size(); ++index) {
        longest_hold = std::max(longest_hold, moves.held_for(state(), world::actor_at(index)));
        jerks += dot(state().actors[index].velocity, state().intents[index].velocity) < -0.25F ? 1 : 0;
    }
    stage.finish_step();
}

void walkers::run(double seconds) {
    for (world::tick left = world::to_ticks(seconds); left > 0; --left) {
        step();
    }
}

npc::move_status walkers::settle(world::actor_id who, double seconds) {
    for (world::tick left = world::to_ticks(seconds);
         left > 0 && moves.status(who) == npc::move_status::moving; --left) {
        step();
    }
    return moves.status(who);
}

} // namespace vigil::tests
