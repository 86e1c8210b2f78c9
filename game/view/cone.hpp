#pragma once

#include "game/view/canvas.hpp"

#include <functional>
#include <span>
#include <vector>

namespace vigil::view {

struct cone {
    vec2 apex;
    /// Radians.
    float facing = 0;
    /// The whole angle, in radians.
    float spread = 0;
    float range = 0;
};

/// How far a ray from a point in a unit direction gets, up to the given range.
using ray_reach = std::function<float(vec2 from, vec2 direction, float range)>;

/// Replaces `rim` with the far edge of what the cone sees, from one side to the other. With the apex it makes
/// a fan. Corners are found to within `tolerance` tiles; one pixel is a good choice.
void trace_cone(const cone& shape, const ray_reach& reach, float tolerance, std::vector<vec2>& rim);

/// Fills a traced cone with light that fades with distance and towards its sides.
void draw_cone(canvas& onto, const cone& shape, std::span<const vec2> rim, colour paint);

} // namespace vigil::view
