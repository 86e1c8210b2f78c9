#pragma once

#include "game/level/stats.hpp"
#include "game/view/draw/canvas.hpp"

#include <functional>
#include <span>
#include <vector>

namespace vigil::nav {
class grid;
}

namespace vigil::view {

struct cone {
    vec2 apex;
    /// Radians.
    float facing = 0;
    /// The whole angle, in radians.
    float spread = 0;
    float range = 0;
    /// Within this it sees into shadow too, and is drawn brighter.
    float inner_range = 0;
};

inline constexpr float cone_opacity = 0.36F;
/// Cold, so that it shows on a lamplit floor.
inline constexpr colour calm_sight = rgb(0xa8e2ff);
/// In a crowd, more cones than this would hide the floor and each other.
inline constexpr std::size_t most_cones = 14;

/// False for one, such as a shopkeeper, so slow to notice that its cone would be no threat.
constexpr bool is_watchful(const level::stats& stats) {
    return stats.notice_time < 60;
}

cone sight_cone(vec2 eye, float facing, const level::stats& stats);

/// How far a ray from a point in a unit direction gets, up to the given range.
using ray_reach = std::function<float(vec2 from, vec2 direction, float range)>;

/// Rays that are stopped by whatever blocks sight. The grid must outlive the result.
ray_reach reach_in(const nav::grid& map);

/// Replaces `rim` with the far edge of what the cone sees, from one side to the other. With the apex it makes
/// a fan. Corners are found to within `tolerance` tiles; one pixel is a good choice.
void trace_cone(const cone& shape, const ray_reach& reach, float tolerance, std::vector<vec2>& rim);

/// Fills a traced cone with light that fades with distance and towards its sides. `edge` is the opacity of
/// its outline, which keeps cones apart where they overlap.
void draw_cone(canvas& onto, const cone& shape, std::span<const vec2> rim, colour paint, float edge = 0.3F);

} // namespace vigil::view
