#pragma once

#include "game/level/map.hpp"
#include "game/view/canvas.hpp"

// The parts of a map that never move. The canvas is in tiles, and only what touches `visible` costs anything.
namespace vigil::view {

/// With fewer pixels to a tile, a map is drawn as a plan.
inline constexpr float detail_threshold = 10;

/// Walls, their lamps and low cover.
void draw_scenery(canvas& onto, const level::tile_map& map, const box& visible, float seconds);

colour plan_colour(level::tile kind);

/// Flat colours, for thumbnails and distant views. It looks at no more tiles than it has pixels to show them
/// in.
void draw_plan(canvas& onto, const level::tile_map& map, const box& visible);

} // namespace vigil::view
