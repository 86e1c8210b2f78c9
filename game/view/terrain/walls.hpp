#pragma once

#include "game/level/map.hpp"
#include "game/view/draw/canvas.hpp"

namespace vigil::view {

/// Whether a lamp hangs on the face of the wall at that tile.
bool has_lamp(const level::tile_map& map, level::cell wall);

/// Whether a wall has only walls around it.
bool is_roofed(const level::tile_map& map, level::cell wall);

/// The edges and the face of a wall whose top has been drawn. The canvas is in tiles.
void draw_wall(canvas& onto, const level::tile_map& map, level::cell at);

/// A lamp, a banner, a window or ivy, on some walls. It may reach over the tiles beside it.
void draw_wall_ornament(canvas& onto, const level::tile_map& map, level::cell at, bool indoors,
                        float seconds);

} // namespace vigil::view
