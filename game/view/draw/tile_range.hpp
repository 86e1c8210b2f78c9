#pragma once

#include "game/level/map.hpp"
#include "game/view/draw/box.hpp"

#include <algorithm>

namespace vigil::view {

/// The tiles of a map that touch an area, from `first` up to but not including `end`.
struct tile_range {
    level::cell first;
    level::cell end;

    tile_range(const level::tile_map& map, const box& area) {
        const box limits = map_bounds(map.width(), map.height());
        const auto inside = [&](vec2 point) {
            return level::cell_at({std::clamp(point.x, limits.low.x, limits.high.x),
                                   std::clamp(point.y, limits.low.y, limits.high.y)});
        };
        first = inside(area.low);
        const level::cell last = inside(area.high);
        end = {std::min(last.x + 1, map.width()), std::min(last.y + 1, map.height())};
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                visit(level::cell{x, y});
            }
        }
    }
};

inline box bounds_of(const level::tile_map& map) {
    return map_bounds(map.width(), map.height());
}

/// The tile that many columns and rows from another.
inline level::tile beside(const level::tile_map& map, level::cell from, int columns, int rows) {
    return map.at({from.x + columns, from.y + rows});
}

/// Every how many tiles a ruler can have a number, with at least `gap` pixels between: 1, 5, 10, 50 and so
/// on.
inline int ruler_step(float pixels_per_tile, float gap) {
    int step = 1;
    for (int factor = 5; static_cast<float>(step) * pixels_per_tile < gap; factor = 10 / factor) {
        step *= factor;
    }
    return step;
}

} // namespace vigil::view
