#pragma once

#include "game/npc/movement/avoidance.hpp"

namespace vigil::npc {

struct steering_result {
    /// The tick until which the intent holds good.
    world::tick due = 0;
    bool needs_route = false;
};

/// Moves one NPC's order on, and sets the velocity, facing and gait of its intent.
steering_result steer(const surroundings& around, world::actor_id who, mover& self, world::intent& intent);

/// Whether the goal is near enough, and on this side of any wall.
bool within_arrival_radius(const nav::grid& map, vec2 position, const mover& self);

/// Starts moving afresh, with no route as yet.
void set_off(mover& self, world::tick now);
void come_to_rest(mover& self, move_status status);

} // namespace vigil::npc
