#pragma once

#include "game/import/import.hpp"
#include "game/import/tiled/tiled_map.hpp"

#include <functional>
#include <set>

namespace vigil::importer {

/// What an import works on between the walls and the actors.
struct layout {
    imported_map result;
    /// For each tile of the map, whether any layer has a tile there.
    std::vector<bool> painted;
    /// The objects that became walls.
    std::set<const tiled_object*> walls;
};

/// `is_actor` objects are never walls, and an infinite map takes them in.
layout find_walls(const tiled_map& map, const options& chosen,
                  const std::function<bool(const tiled_object&)>& is_actor);

} // namespace vigil::importer
