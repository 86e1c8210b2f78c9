#pragma once

#include "game/view/actors/scene.hpp"
#include "game/view/hud/hud.hpp"

namespace vigil::view {

/// The whole level, over a dimmed picture: its goals, locks and hiding places, the player's allies, and
/// whoever else is within `in_view`.
void draw_level_map(canvas& onto, const scene& shown, const hud_options& options, const box& in_view);

} // namespace vigil::view
