#pragma once

#include "game/tools/overlay/layers/world_layers.hpp"

namespace vigil::tools {

/// A card of what the selected NPC remembers, with each piece of evidence numbered where it was found.
void draw_memory(const layer_frame& frame);

void draw_things(const layer_frame& frame);

} // namespace vigil::tools
