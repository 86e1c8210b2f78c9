#include "game/match/script.hpp"

#include "game/nav/route_finder.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace vigil::match {
namespace {

using level::button;
using level::player_input;
using level::step_kind;

constexpr float arrival_distance = 0.03F;
/// A walk that is held up this near its end, as by somebody standing there, is over.
constexpr float near_enough = 0.6F;
constexpr float door_ahead = 0.9F;
constexpr world::tick headway_interval = 30;
constexpr world::tick longest_turn = 2 * world::ticks_per_second;

/// Nothing means that the step is over.
using next_input = std::optional<player_input>;

void plan_route(const world::state& current, vec2 goal, script_state& progress) {
    nav::route_finder().find(current.grid, current.player().position, goal, progress.route,
                             nav::usual_crate_cost, current.player().keys);
    std::reverse(progress.route.begin(), progress.route.end());
}

next_input travel(vec2 goal, level::gait pace, const world::state& current, script_state& progress) {
    const vec2 position = current.player().position;
    const level::stats& stats = current.stats.front();
    const float full_speed = speed_of(pace, stats);
    const float stride =
        (current.dragged == world::actor_id::nobody ? full_speed : std::min(full_speed, stats.sneak_speed)) *
        world::step_seconds;
    if (progress.ticks == 0) {
        plan_route(current, goal, progress);
    } else if (progress.ticks % headway_interval == 0 &&
               distance(position, progress.headway_at) < stride * headway_interval / 5) {
        if (progress.route.size() == 1 && distance(position, progress.route.back()) < near_enough) {
            return std::nullopt;
        }
        plan_route(current, goal, progress);
    }
    if (progress.ticks % headway_interval == 0) {
        progress.headway_at = position;
    }
    const auto pass_points = [&] {
        while (!progress.route.empty() && distance(position, progress.route.back()) < arrival_distance) {
            progress.route.pop_back();
        }
    };
    pass_points();
    // The route may have ended at a lock that has opened since.
    if (progress.route.empty() && nav::tile_of(position) != nav::tile_of(goal)) {
        plan_route(current, goal, progress);
        pass_points();
    }
    if (progress.route.empty()) {
        return std::nullopt;
    }
    const vec2 offset = progress.route.back() - position;
    player_input input{.pace = pace};
    // One who is slow to speed up is as slow to stop.
    const float braking = std::sqrt(stats.acceleration * length(offset)) / full_speed;
    input.set_move(offset / std::max(full_speed * world::step_seconds, length(offset)) *
                   std::min(1.0F, braking));
    const world::thing_id door =
        world::door_at(current, position + normalized(offset) * std::min(door_ahead, length(offset)));
    if (door != world::thing_id::none && !current[door].on &&
        world::has_key_for(current, world::actor_id::player, door)) {
        input.set_aim(current[door].position - position);
        input.pressed = button::use;
    }
    return input;
}

next_input hold(const player_input& input, world::tick ticks, const script_state& progress) {
    return progress.ticks < ticks ? next_input(input) : std::nullopt;
}

player_input aimed_at(vec2 point, const world::state& current) {
    player_input input;
    input.set_aim(point - current.player().position);
    return input;
}

next_input face(vec2 point, const world::state& current, const script_state& progress) {
    const player_input input = aimed_at(point, current);
    const bool facing = input.aim() == vec2{} || current.player().facing == normalized(input.aim());
    return facing ? std::nullopt : hold(input, longest_turn, progress);
}

/// Waits until the player is free, presses once, and keeps aiming until that has had its effect.
next_input press(button pressed, player_input input, const world::state& current, script_state& progress) {
    const world::actor& player = current.player();
    if (progress.pressed) {
        return player.result == world::action_result::in_progress ? next_input(input) : std::nullopt;
    }
    if (!player.busy()) {
        input.pressed = pressed;
        // A shot with an empty magazine reloads, and is then still to be fired.
        progress.pressed = pressed != button::shoot || player.carried.loaded > 0 ||
                           !world::can_start(current, world::actor_id::player, world::action::reload);
    }
    return input;
}

next_input carry_on(const level::script_step& step, const world::state& current, script_state& progress) {
    const auto press_at = [&](button pressed) {
        return press(pressed, aimed_at(step.at, current), current, progress);
    };
    switch (step.kind) {
    case step_kind::walk:
        return travel(step.at, level::gait::walk, current, progress);
    case step_kind::run:
        return travel(step.at, level::gait::run, current, progress);
    case step_kind::sneak:
        return travel(step.at, level::gait::sneak, current, progress);
    case step_kind::wait:
        return hold({}, world::to_ticks(step.seconds), progress);
    case step_kind::crouch:
        return hold({.pace = level::gait::sneak}, world::to_ticks(step.seconds), progress);
    case step_kind::face:
        return face(step.at, current, progress);
    case step_kind::attack:
        return press_at(button::attack);
    case step_kind::shoot:
        return press_at(button::shoot);
    case step_kind::throw_stone:
        return press_at(button::throw_stone);
    case step_kind::flashbang:
        return press_at(button::throw_flashbang);
    case step_kind::use:
        return press_at(button::use);
    case step_kind::drag:
        return current.dragged == world::actor_id::nobody ? press_at(button::drag) : std::nullopt;
    case step_kind::drop:
        return current.dragged != world::actor_id::nobody ? press(button::drag, {}, current, progress)
                                                          : std::nullopt;
    case step_kind::reload:
        return press(button::reload, {}, current, progress);
    case step_kind::input:
        return hold(step.input, step.ticks, progress);
    }
    return std::nullopt;
}

} // namespace

player_input follow_script(std::span<const level::script_step> script, const world::state& current,
                           script_state& progress) {
    while (progress.step < script.size()) {
        if (const next_input input = carry_on(script[progress.step], current, progress)) {
            ++progress.ticks;
            return *input;
        }
        progress = {.step = progress.step + 1};
    }
    return {};
}

} // namespace vigil::match
