#include "game/nav/rays.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vigil::nav {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();

/// The share of `along` at which a ray from `offset` enters a square round the origin.
float share_entering_square(vec2 offset, vec2 along, float half_size) {
    float enter = 0;
    float leave = 1;
    for (const auto& [start, speed] : {std::pair{offset.x, along.x}, std::pair{offset.y, along.y}}) {
        if (speed != 0) {
            const float first = (-half_size - start) / speed;
            const float second = (half_size - start) / speed;
            enter = std::max(enter, std::min(first, second));
            leave = std::min(leave, std::max(first, second));
        } else if (std::abs(start) >= half_size) {
            return never;
        }
    }
    return enter <= leave ? enter : never;
}

/// Where a ray crosses the lines between tiles on one axis, as shares of its length.
struct line_crossings {
    line_crossings(float from, float to)
        : step(to < from ? -1 : 1), left(std::abs(line_of(to) - line_of(from))) {
        if (left > 0) {
            spacing = 1 / std::abs(to - from);
            next = std::abs(static_cast<float>(line_of(from)) + 0.5F * static_cast<float>(step) - from) *
                   spacing;
        }
    }

    float cross() {
        const float share = next;
        next = --left > 0 ? next + spacing : never;
        return share;
    }

    int step;
    int left;
    float next = never;
    float spacing = 0;
};

/// Whether `test` holds for any cell that a square of half size `reach` touches on its way. It gets the
/// border's cells in place of any beyond it.
template <class Test>
bool any_swept_cell(const terrain& land, vec2 from, vec2 to, float reach, Test&& test) {
    if (from.y > to.y) {
        std::swap(from, to);
    }
    const float slope = to.y - from.y > 1e-6F ? (to.x - from.x) / (to.y - from.y) : 0;
    const int last_row = std::min(line_of(to.y + reach), land.height());
    for (int row = std::clamp(line_of(from.y - reach), -1, land.height()); row <= last_row; ++row) {
        const float top = static_cast<float>(row) - 0.5F - reach;
        const float bottom = static_cast<float>(row) + 0.5F + reach;
        const float enter = top > from.y ? from.x + (top - from.y) * slope : from.x;
        const float leave = bottom < to.y ? from.x + (bottom - from.y) * slope : to.x;
        const int first = std::clamp(line_of(std::min(enter, leave) - reach), -1, land.width());
        const int last = std::clamp(line_of(std::max(enter, leave) + reach), -1, land.width());
        for (cell at = land.cell_of({first, row}); at <= land.cell_of({last, row}); ++at) {
            if (test(at)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

std::optional<ray_hit> cast_ray(const grid& map, vec2 from, vec2 to, blockers stopped_by) {
    const terrain& land = map.land();
    tile at = tile_of(from);
    const auto hit = [&](blockers kind, float share) {
        share = std::min(share, 1.0F);
        return ray_hit{kind, share, lerp(from, to, share), at};
    };
    if (!land.contains(at)) {
        return hit(blockers::walls, 0);
    }
    const bool minds_crates = includes(stopped_by, blockers::crates) && !map.crates().empty();
    line_crossings columns(from.x, to.x);
    line_crossings rows(from.y, to.y);
    for (float entered = 0;;) {
        const cell here = land.cell_of(at);
        if (const ground kind = land.ground_at(here); kind != ground::floor) {
            if (kind == ground::wall) {
                return hit(blockers::walls, entered);
            }
            if (kind == ground::low_cover && includes(stopped_by, blockers::low_cover)) {
                return hit(blockers::low_cover, entered);
            }
            if (includes(stopped_by, blockers::closed_doors) && map.door_closed(here)) {
                return hit(blockers::closed_doors, entered);
            }
        }
        if (minds_crates && map.crate_touches(here)) {
            float nearest = never;
            map.for_each_crate_over(here, [&](vec2 centre) {
                nearest = std::min(nearest, share_entering_square(from - centre, to - from, crate_half_size));
            });
            if (nearest <= std::min({columns.next, rows.next, 1.0F})) {
                return hit(blockers::crates, nearest);
            }
        }
        if (columns.left == 0 && rows.left == 0) {
            return std::nullopt;
        }
        if (rows.left == 0 || columns.next < rows.next) {
            at.x += columns.step;
            entered = columns.cross();
        } else {
            at.y += rows.step;
            entered = rows.cross();
        }
    }
}

bool can_walk_straight(const terrain& land, vec2 from, vec2 to, float clearance) {
    return land.contains(tile_of(from)) && !any_swept_cell(land, from, to, clearance, [&](cell at) {
               return !is_walkable(land.ground_at(at));
           });
}

bool lock_in_way(const grid& map, vec2 from, vec2 to, key_set carried, float clearance) {
    return map.any_lock_bars(carried) &&
           any_swept_cell(map.land(), from, to, clearance, [&](cell at) { return map.bars(at, carried); });
}

bool crate_in_way(const grid& map, vec2 from, vec2 to, float clearance) {
    return !map.crates().empty() && any_swept_cell(map.land(), from, to, clearance, [&](cell at) {
        bool meets = false;
        map.for_each_crate_over(at, [&](vec2 centre) {
            const vec2 offset = from - centre;
            const float gap = std::max(std::abs(offset.x), std::abs(offset.y));
            const float half_size = std::min(crate_half_size + clearance, gap - 0.01F);
            meets = meets || share_entering_square(offset, to - from, half_size) <= 1;
        });
        return meets;
    });
}

} // namespace vigil::nav
