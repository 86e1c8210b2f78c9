#pragma once

#include <vigil/vec2.hpp>

namespace vigil::view {

/// An upright rectangle, in tiles or in pixels.
struct box {
    vec2 low;
    vec2 high;

    static constexpr box around(vec2 centre, vec2 size) { return {centre - size / 2, centre + size / 2}; }
    static constexpr box at(vec2 top_left, vec2 size) { return {top_left, top_left + size}; }

    constexpr vec2 size() const { return high - low; }
    constexpr vec2 centre() const { return (low + high) / 2; }
    constexpr box grown(float margin) const {
        return {low - vec2{margin, margin}, high + vec2{margin, margin}};
    }
    constexpr box moved(vec2 offset) const { return {low + offset, high + offset}; }

    constexpr bool contains(vec2 point) const {
        return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
    }
    constexpr bool overlaps(const box& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
};

/// What a map of that many tiles covers.
constexpr box map_bounds(int columns, int rows) {
    return box::at({-0.5F, -0.5F}, {static_cast<float>(columns), static_cast<float>(rows)});
}

} // namespace vigil::view
