#pragma once

#include "game/level/definition.hpp"
#include "game/view/painter.hpp"

namespace vigil::view {

/// Draws a level as it starts, with no match running: tiles, things, the player, and NPCs with their cones.
/// The level may be half made. More can be added to `with.shapes`, which is left in tiles, before the caller
/// flushes it.
void draw_level(sf::RenderTarget& target, painter& with, const level::definition& level, const camera& view,
                float seconds);

} // namespace vigil::view
