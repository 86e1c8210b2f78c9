#pragma once

#include "game/view/draw/canvas.hpp"

namespace vigil::view {

/// The game's sign, a guard and his cone, filling a square of pixels.
void draw_emblem(canvas& onto, const box& square);

} // namespace vigil::view
