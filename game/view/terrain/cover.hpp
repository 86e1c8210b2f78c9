#pragma once

#include "game/level/map.hpp"
#include "game/view/draw/canvas.hpp"

// Low cover is a hedge in a trough, or indoors a counter. Each tile joins the cover beside it.
namespace vigil::view {

void draw_cover_base(canvas& onto, const level::tile_map& map, level::cell at, bool indoors);

/// Leaves or wares. They reach over the next tile, so draw them after every base.
void draw_cover_top(canvas& onto, const level::tile_map& map, level::cell at, bool indoors);

} // namespace vigil::view
