#pragma once

#include "game/nav/tile.hpp"

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace vigil::nav {

/// Calls a visitor, which may return true to have no more.
template <class Visit, class Item>
bool ends_search(Visit& visit, const Item& item) {
    if constexpr (std::is_void_v<decltype(visit(item))>) {
        visit(item);
        return false;
    } else {
        return visit(item);
    }
}

/// Finds the points near a point. Building takes time in proportion to the points, whatever the map's size.
class spatial_index {
public:
    struct entry {
        vec2 at;
        std::uint32_t id = 0;
    };

    void rebuild(std::span<const entry> points);

    /// Calls `visit(entry)` for each point within `radius`, in an order that the points alone decide.
    /// It stops when `visit` returns true.
    template <class Visit>
    void for_each_within(vec2 centre, float radius, Visit&& visit) const {
        const tile first = bucket_of(centre - vec2{radius, radius});
        const tile last = bucket_of(centre + vec2{radius, radius});
        const int columns = std::min(last.x - first.x + 1, side_);
        const int rows = std::min(last.y - first.y + 1, side_);
        const int column = first.x & (side_ - 1);
        const auto scan = [&](int begin, int end) {
            for (std::uint32_t index = starts_[begin]; index < starts_[end]; ++index) {
                if (distance_squared(entries_[index].at, centre) <= radius * radius &&
                    ends_search(visit, entries_[index])) {
                    return true;
                }
            }
            return false;
        };
        for (int row = first.y; row < first.y + rows; ++row) {
            const int base = (row & (side_ - 1)) * side_;
            if (scan(base + column, base + std::min(column + columns, side_)) ||
                (column + columns > side_ && scan(base, base + column + columns - side_))) {
                return;
            }
        }
    }

    std::size_t bytes() const {
        return starts_.size() * sizeof(starts_[0]) + entries_.size() * sizeof(entry);
    }

private:
    static tile bucket_of(vec2 point) { return {(line_of(point.x) + 2) >> 2, (line_of(point.y) + 2) >> 2}; }

    /// Buckets wrap round a square of this many, a power of two.
    int side_ = 1;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<entry> entries_;
};

} // namespace vigil::nav
