#pragma once

#include "game/nav/spatial_index.hpp"
#include "game/npc/movement/mover.hpp"
#include "game/world/state.hpp"

#include <span>

namespace vigil::npc {

/// The distance between the centres of two actors who touch.
inline constexpr float touching = 2 * nav::actor_radius;

/// What steering may look at.
struct surroundings {
    const world::state& current;
    /// By actor id.
    std::span<const mover> movers;
    const nav::spatial_index& neighbours;
};

struct avoidance {
    vec2 velocity;
    /// Somebody is close enough to need watching.
    bool in_company = false;
    /// Somebody who has stopped stands between it and its goal, with no room beyond.
    bool goal_taken = false;
};

/// Bends a mover's `wish` round the others. Where there is room it takes the smaller swerve; in doors and
/// corridors everyone keeps to the right, in single file.
avoidance avoid_others(const surroundings& around, world::actor_id who);

/// How one who stands should step, at up to `speed`, to let others by.
avoidance give_way(const surroundings& around, world::actor_id who, float speed);

/// Whether another NPC is on a spot.
bool is_taken(const surroundings& around, world::actor_id who, vec2 spot);

} // namespace vigil::npc
