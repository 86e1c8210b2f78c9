#pragma once

#include "game/level/map.hpp"

namespace vigil::level {

/// Whether more of the four tiles beside this one are shadow than are lit floor.
inline bool is_among_shadows(const tile_map& map, cell at) {
    int shade = 0;
    for (const cell step : {cell{1, 0}, cell{-1, 0}, cell{0, 1}, cell{0, -1}}) {
        const tile near = map.at(at + step);
        shade += int{near == tile::shadow} - int{near == tile::floor};
    }
    return shade > 0;
}

/// A tile whose symbol does not give its light, such as a door or a crate, takes after its neighbours.
inline bool in_shadow(const tile_map& map, cell at) {
    const tile kind = map.at(at);
    return kind == tile::shadow || (kind > tile::shadow && is_among_shadows(map, at));
}

} // namespace vigil::level
