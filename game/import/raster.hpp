#pragma once

#include "game/import/tiled/tiled_map.hpp"

#include <functional>

namespace vigil::importer {

/// Far past any map, and well within an `int`.
inline constexpr float farthest_cell = 1e8F;

/// The cells from `low` up to but not including `high`.
struct cell_box {
    level::cell low;
    level::cell high;

    bool contains(level::cell at) const {
        return at.x >= low.x && at.y >= low.y && at.x < high.x && at.y < high.y;
    }
};

/// Turns shapes into the cells that they block: those whose centres they cover and, so that a thin fence
/// leaves no gap, an unbroken line of cells along any shape that is narrower than a cell.
class rasteriser {
public:
    using cell_visitor = std::function<void(level::cell)>;

    rasteriser(vec2 tile_size, json::location file) : tile_size_(tile_size), file_(std::move(file)) {}

    /// The shape as `frame` places it. May visit a cell more than once. With no visitor it only counts the
    /// work.
    void cover(const tiled_object& shape, const placement& frame, const cell_box& within,
               const cell_visitor& visit);

    /// Refuses the map once its shapes have taken more work than any real map's do.
    void spend(std::size_t steps);

private:
    void fill(const std::vector<vec2>& corners, const cell_box& within, const cell_visitor& visit);
    void trace(vec2 from, vec2 to, const cell_box& within, const cell_visitor& visit);
    void cover_box(const std::vector<vec2>& corners, vec2 rounding, const cell_box& within,
                   const cell_visitor& visit);
    void cover_polygon(const std::vector<vec2>& corners, const cell_box& within, const cell_visitor& visit);

    vec2 tile_size_;
    json::location file_;
    std::size_t steps_ = 0;
};

} // namespace vigil::importer
