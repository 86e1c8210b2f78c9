#pragma once

#include "game/tools/overlay/layers/world_layers.hpp"

namespace vigil::tools {

/// Labels these NPCs in turn, and leaves out any label that would cover another label or a figure.
void draw_labels(const layer_frame& frame, std::span<const world::actor_id> npcs, const layer_set& layers);

/// Tile edges and numbers, and the position and kind of the tile under the pointer.
void draw_grid(const layer_frame& frame);

} // namespace vigil::tools
