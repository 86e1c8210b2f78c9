#pragma once

#include "game/import/import.hpp"
#include "game/import/tiled_map.hpp"

#include <functional>

namespace vigil::importer {

/// What an import works on between the walls and the actors.
struct layout {
    imported_map result;
    /// For each tile of the map, whether any layer has a tile there.
    std::vector<bool> painted;
    /// For each layer, whether it blocks.
    std::vector<bool> solid_layers;
};

/// `is_actor` objects are never walls.
layout find_walls(const tiled_map& map, const options& chosen,
                  const std::function<bool(const tiled_object&)>& is_actor);

/// Names in quotes, the first few of a long list.
std::string listed(const std::vector<std::string>& names);

} // namespace vigil::importer
