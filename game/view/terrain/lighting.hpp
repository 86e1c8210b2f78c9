#pragma once

#include "game/level/light.hpp"
#include "game/world/state.hpp"

namespace vigil::view {

/// Which of a map's shadows its lamps light. The picture takes that from the rules, so the two always agree.
struct lighting {
    /// Null for none. It may hold only a part of the map, whose first tile is `origin`.
    const world::state* lamps = nullptr;
    level::cell origin;

    bool is_dark(const level::tile_map& map, level::cell at) const {
        return level::in_shadow(map, at) &&
               (lamps == nullptr || lamps->lit.empty() || world::in_shadow(*lamps, centre_of(at - origin)));
    }
};

} // namespace vigil::view
