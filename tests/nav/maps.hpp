#pragma once

#include "game/nav/grid.hpp"
#include "tests/support/map_from_rows.hpp"
#include "tests/support/random_map.hpp"

namespace vigil::tests {

inline nav::grid grid_of(const std::vector<std::string_view>& rows) {
    const level::tile_map map = map_from_rows(rows);
    nav::grid made{nav::terrain(map)};
    for (const nav::tile at : map.cells_of(level::tile::crate)) {
        made.place_crate(made.crates().size(), nav::centre_of(at));
    }
    return made;
}

inline nav::tile any_tile(dice& luck, const nav::grid& map) {
    return {luck.roll(0, map.land().width() - 1), luck.roll(0, map.land().height() - 1)};
}

/// Blocks of wall strewn at random, which may cut the floor into several regions.
inline nav::grid strewn_grid(dice& luck) {
    level::tile_map map(luck.roll(1, 36), luck.roll(1, 36), level::tile::floor);
    const int largest = luck.roll(1, 5);
    for (int count = luck.roll(0, map.width() * map.height() / (2 * largest * largest)); count > 0; --count) {
        const nav::tile first{luck.roll(0, map.width() - 1), luck.roll(0, map.height() - 1)};
        const nav::tile end = first + nav::tile{luck.roll(1, largest), luck.roll(1, largest)};
        for (int y = first.y; y < std::min(end.y, map.height()); ++y) {
            for (int x = first.x; x < std::min(end.x, map.width()); ++x) {
                map.set({x, y}, level::tile::wall);
            }
        }
    }
    return nav::grid(nav::terrain(map));
}

} // namespace vigil::tests
