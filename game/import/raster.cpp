#include "game/import/raster.hpp"

#include "game/import/refusal.hpp"
#include "game/level/angles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

// Lengths here are in cells, and cell (x, y) reaches from (x, y) to (x + 1, y + 1).
namespace vigil::importer {
namespace {

constexpr std::size_t most_steps = 200'000'000;
/// Keeps a line that runs along the border of two cells in the one that its shape is in.
constexpr float inset = 0.01F;
constexpr int steps_of_a_corner = 12;

/// The first cell whose centre is at or past a coordinate, within limits.
int first_centre(float coordinate, int least, int most) {
    return static_cast<int>(std::clamp<double>(std::ceil(coordinate - 0.5F), least, most));
}

} // namespace

void rasteriser::spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ > most_steps) {
        refuse(file_, "the collision shapes cover more than the limit of 200 million tiles in all");
    }
}

void rasteriser::fill(const std::vector<vec2>& corners, const cell_box& within, const cell_visitor& visit) {
    const auto [top, bottom] =
        std::minmax_element(corners.begin(), corners.end(), [](vec2 a, vec2 b) { return a.y < b.y; });
    std::vector<float> crossings;
    const int end_row = first_centre(bottom->y, within.low.y, within.high.y);
    for (int y = first_centre(top->y, within.low.y, within.high.y); y < end_row; ++y) {
        const float line = static_cast<float>(y) + 0.5F;
        spend(corners.size());
        crossings.clear();
        vec2 from = corners.back();
        for (const vec2 to : corners) {
            if ((from.y <= line) != (to.y <= line)) {
                crossings.push_back(from.x + (to.x - from.x) * (line - from.y) / (to.y - from.y));
            }
            from = to;
        }
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
            const int start = first_centre(crossings[index], within.low.x, within.high.x);
            const int end = first_centre(crossings[index + 1], within.low.x, within.high.x);
            spend(static_cast<std::size_t>(end - start));
            for (int x = start; visit && x < end; ++x) {
                visit({x, y});
            }
        }
    }
}

/// Cells that touch at a corner close a gap, so steps of half a cell are enough.
void rasteriser::trace(vec2 from, vec2 to, const cell_box& within, const cell_visitor& visit) {
    const auto steps = static_cast<std::size_t>(distance(from, to) * 2) + 1;
    spend(steps);
    for (std::size_t step = 0; visit && step <= steps; ++step) {
        const vec2 point = lerp(from, to, static_cast<float>(step) / static_cast<float>(steps));
        if (const level::cell at = level::cell_at(point - vec2{0.5F, 0.5F}); within.contains(at)) {
            visit(at);
        }
    }
}

void rasteriser::cover_box(const std::vector<vec2>& corners, vec2 rounding, const cell_box& within,
                           const cell_visitor& visit) {
    const vec2 centre = (corners[0] + corners[2]) / 2;
    vec2 along = (corners[1] - corners[0]) / 2;
    vec2 across = (corners[3] - corners[0]) / 2;
    if (length(along) < length(across)) {
        std::swap(along, across);
        std::swap(rounding.x, rounding.y);
    }
    if (length(across) < 0.5F - inset) {
        const vec2 reach =
            normalized(along) * std::max(0.0F, length(along) - std::max(length(across), inset));
        trace(centre - reach, centre + reach, within, visit);
    }
    if (rounding == vec2{}) {
        fill(corners, within, visit);
        return;
    }
    std::vector<vec2> rim;
    float quarters = 0;
    for (const vec2 side : {vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
        for (int step = 0; step <= steps_of_a_corner; ++step) {
            const vec2 turn =
                direction_of(pi / 2 * (quarters + static_cast<float>(step) / steps_of_a_corner));
            rim.push_back(centre + along * std::lerp(side.x, turn.x, rounding.x) +
                          across * std::lerp(side.y, turn.y, rounding.y));
        }
        ++quarters;
    }
    fill(rim, within, visit);
}

void rasteriser::cover_polygon(const std::vector<vec2>& corners, const cell_box& within,
                               const cell_visitor& visit) {
    fill(corners, within, visit);
    float twice_area = 0;
    float perimeter = 0;
    vec2 from = corners.back();
    for (const vec2 to : corners) {
        twice_area += cross(from - corners[0], to - corners[0]);
        perimeter += distance(std::exchange(from, to), to);
    }
    // Twice the area over the perimeter is about how thick a long shape is.
    if (std::abs(twice_area) >= 0.9F * perimeter) {
        return;
    }
    for (const vec2 to : corners) {
        const vec2 onward = normalized(to - from) * inset;
        const vec2 inward = perpendicular(onward) * (twice_area < 0 ? -0.5F : 0.5F);
        if (from != to) {
            trace(from + onward * 4 + inward, to - onward * 4 + inward, within, visit);
        }
        from = to;
    }
}

void rasteriser::cover(const tiled_object& shape, const placement& frame, const cell_box& within,
                       const cell_visitor& visit) {
    spend(shape.points.size());
    std::vector<vec2> points = shape.points;
    for (vec2& point : points) {
        const vec2 placed = frame(point);
        point = {std::clamp(placed.x / tile_size_.x, -farthest_cell, farthest_cell),
                 std::clamp(placed.y / tile_size_.y, -farthest_cell, farthest_cell)};
    }
    if (shape.is == tiled_object::outline::polyline) {
        for (std::size_t index = 1; index < points.size(); ++index) {
            trace(points[index - 1], points[index], within, visit);
        }
    } else if (shape.is == tiled_object::outline::polygon) {
        cover_polygon(points, within, visit);
    } else if (shape.is == tiled_object::outline::box) {
        cover_box(points, shape.rounding, within, visit);
    }
}

} // namespace vigil::importer
