#pragma once

#include "game/nav/grid.hpp"

#include <optional>

namespace vigil::nav {

/// Kinds of thing that stop a ray; combine them with `|`.
enum class blockers : std::uint8_t { walls = 1, closed_doors = 2, crates = 4, low_cover = 8 };

constexpr blockers operator|(blockers a, blockers b) {
    return static_cast<blockers>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr bool includes(blockers set, blockers kind) {
    return (static_cast<unsigned>(set) & static_cast<unsigned>(kind)) != 0;
}

inline constexpr blockers blocks_sight = blockers::walls | blockers::closed_doors | blockers::crates;

struct ray_hit {
    blockers kind = blockers::walls;
    /// How far along the ray, from 0 to 1.
    float share = 0;
    vec2 point;
    tile at;
};

/// The first thing on the way from one point to another. Walls always count, and a closed door fills its
/// tile. A ray does not slip between two blocks that meet at a corner.
std::optional<ray_hit> cast_ray(const grid& map, vec2 from, vec2 to, blockers stopped_by = blocks_sight);

inline bool line_of_sight(const grid& map, vec2 from, vec2 to, blockers stopped_by = blocks_sight) {
    return !cast_ray(map, from, to, stopped_by);
}

/// Whether a straight walk stays `clearance` from walls and low cover. Doors are no obstacle.
bool can_walk_straight(const terrain& land, vec2 from, vec2 to, float clearance = actor_radius);

/// Whether a straight walk runs into a door that these keys do not open.
bool lock_in_way(const grid& map, vec2 from, vec2 to, key_set carried, float clearance = actor_radius);

/// Whether a straight walk runs into a crate. Walking away from one that is within `clearance` does not.
bool crate_in_way(const grid& map, vec2 from, vec2 to, float clearance = actor_radius);

} // namespace vigil::nav
