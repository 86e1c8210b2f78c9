#pragma once

#include <vigil/vec2.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::ui {

/// An upright rectangle, in tiles or in pixels.
struct box {
    vec2 low;
    vec2 high;

    static constexpr box around(vec2 centre, vec2 size) { return {centre - size / 2, centre + size / 2}; }
    static constexpr box at(vec2 top_left, vec2 size) { return {top_left, top_left + size}; }
    /// From any two opposite corners.
    static constexpr box between(vec2 a, vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }

    constexpr vec2 size() const { return high - low; }
    constexpr vec2 centre() const { return (low + high) / 2; }
    constexpr box grown(float margin) const {
        return {low - vec2{margin, margin}, high + vec2{margin, margin}};
    }
    constexpr box moved(vec2 offset) const { return {low + offset, high + offset}; }

    constexpr bool contains(vec2 point) const {
        return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
    }
    /// The point in it that is nearest to `point`.
    constexpr vec2 nearest_to(vec2 point) const {
        return {std::max(low.x, std::min(point.x, high.x)), std::max(low.y, std::min(point.y, high.y))};
    }
    constexpr bool overlaps(const box& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
};

inline vec2 whole_pixels(vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

} // namespace vigil::ui
