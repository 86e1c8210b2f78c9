#pragma once

#include "game/level/map.hpp"

#include <algorithm>

namespace vigil::tests {

/// A map from rows of tile symbols. Any other character is floor.
inline level::tile_map map_from_rows(const std::vector<std::string_view>& rows) {
    std::size_t width = 0;
    for (const auto row : rows) {
        width = std::max(width, row.size());
    }
    level::tile_map map(static_cast<int>(width), static_cast<int>(rows.size()));
    level::cell next;
    for (const auto row : rows) {
        for (const char symbol : row) {
            map.set(next, level::tile_of_symbol(symbol).value_or(level::tile::floor));
            ++next.x;
        }
        next = {0, next.y + 1};
    }
    return map;
}

} // namespace vigil::tests
