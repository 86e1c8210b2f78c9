#pragma once

#include "game/level/map.hpp"
#include "game/testing/reports/markup.hpp"

// What the pictures in reports have in common.
namespace vigil::testing {

inline constexpr const char* backdrop = "#0f131a";
inline constexpr const char* bright_ink = "#e8edf4";
inline constexpr const char* faint_ink = "#8b97a8";

/// Colours that can be told apart on the backdrop. They repeat after a dozen.
const char* series_colour(std::size_t index);

/// Draws a map's tiles, and returns their group, in which a tile is one unit from its corner.
pugi::xml_node draw_ground(pugi::xml_node picture, const level::tile_map& map, vec2 corner, float scale);

} // namespace vigil::testing
