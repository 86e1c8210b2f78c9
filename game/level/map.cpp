#include "game/level/map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vigil::level {

std::vector<cell> tile_map::cells_of(tile kind) const {
    std::vector<cell> found;
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            if (tiles_[index_of({x, y})] == kind) {
                found.push_back({x, y});
            }
        }
    }
    return found;
}

std::optional<std::string> map_size_problem(std::int64_t width, std::int64_t height) {
    if (std::max(width, height) > max_map_side) {
        return fmt::format("the map is {0} × {1}, over the limit of {2} × {2} tiles", width, height,
                           max_map_side);
    }
    return std::min(width, height) < 1 ? std::optional<std::string>("the map has no tiles") : std::nullopt;
}

tile_map map_from_rows(const std::vector<std::string_view>& rows) {
    std::size_t width = 0;
    for (const auto row : rows) {
        width = std::max(width, row.size());
    }
    tile_map map(static_cast<int>(width), static_cast<int>(rows.size()));
    cell next;
    for (const auto row : rows) {
        for (const char symbol : row) {
            map.set(next, tile_of_symbol(symbol).value_or(tile::floor));
            ++next.x;
        }
        next = {0, next.y + 1};
    }
    return map;
}

} // namespace vigil::level
