#pragma once

#include "game/level/map.hpp"
#include "game/view/draw/canvas.hpp"

// The parts of a map that never move. The canvas is in tiles, and only what touches `visible` costs anything.
namespace vigil::view {

/// With fewer pixels to a tile, a map is drawn as a plan.
inline constexpr float detail_threshold = 10;

class room_survey;

/// What lies on the floor, and the water around the map. The survey must reach two tiles past `visible`.
void draw_ground_details(canvas& onto, const level::tile_map& map, const room_survey& rooms,
                         const box& visible, float seconds);

/// Low cover, and all of the walls but their tops.
void draw_scenery(canvas& onto, const level::tile_map& map, const room_survey& rooms, const box& visible,
                  float seconds);

colour plan_colour(level::tile kind);

/// Flat colours, for thumbnails and distant views. It looks at no more tiles than it has pixels to show them
/// in. Without `things`, their tiles are floor, but for doors.
void draw_plan(canvas& onto, const level::tile_map& map, const box& visible, bool things = true);

} // namespace vigil::view
