#pragma once

#include "game/world/intent.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace vigil::npc {

enum class move_status : std::uint8_t {
    /// It has no order.
    idle,
    moving,
    /// It is within the arrival radius, or as near as others who stand there allow.
    arrived,
    /// It has made no headway for some seconds. It tries again shortly, for as long as the order stands.
    blocked,
    /// No path leads there, and it has gone as near as it can.
    unreachable,
};

struct move_options {
    /// Picks the stat that gives the speed: `sneak_speed`, `speed` or `chase_speed`.
    world::gait pace = world::gait::walk;
    /// Multiplies that speed.
    float speed_share = 1;
    float arrive_within = 0.15F;

    friend bool operator==(const move_options&, const move_options&) = default;
};

enum class order_kind : std::uint8_t { stand, travel, given_route, strafe };
enum class facing_rule : std::uint8_t { travel, point, direction };

/// Where a route's last point is.
enum class route_end : std::uint8_t { goal, nearest, part_way };

/// One NPC's order and how far it has got.
struct mover {
    order_kind order = order_kind::stand;
    move_status status = move_status::idle;
    facing_rule faces = facing_rule::travel;
    route_end ends = route_end::goal;
    /// It is in the queue for a route.
    bool queued = false;
    /// It stopped short of its goal because others stand there.
    bool crowded_out = false;
    /// It has left `rest` to let someone by.
    bool gave_way = false;
    /// A crate would not move, so a long way round is worth taking.
    bool shuns_crates = false;
    move_options options;

    /// The destination, or the direction of a strafe.
    vec2 goal;
    /// The goal that the route was made for.
    vec2 planned_goal;
    /// The point or direction that `faces` refers to.
    vec2 look;
    /// The velocity that it would have with nobody in the way.
    vec2 wish;
    vec2 rest;
    /// Where and when it last bumped into the player.
    vec2 bumped_at;
    world::tick bumped = world::long_ago;

    /// Where it was when it last steered, and the ground gained since `progressed`.
    vec2 last_position;
    float gained = 0;
    world::tick progressed = 0;
    /// It has stayed close to `anchor` since `anchored`, which also catches going to and fro.
    vec2 anchor;
    world::tick anchored = 0;
    world::tick planned = world::long_ago;
    world::tick goal_moved = world::long_ago;
    /// When it was last found blocked.
    world::tick gave_up = world::long_ago;

    std::uint32_t next_point = 0;
    std::vector<vec2> route;

    world::tick held_since() const { return std::min(progressed, anchored); }
    bool has_destination() const { return order == order_kind::travel || order == order_kind::given_route; }
    std::span<const vec2> route_ahead() const { return std::span(route).subspan(next_point); }
};

} // namespace vigil::npc
