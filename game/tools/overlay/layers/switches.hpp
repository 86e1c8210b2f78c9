#pragma once

#include "game/tools/overlay/layers/layer.hpp"
#include "game/view/draw/box.hpp"

#include <optional>

namespace vigil::tools {

/// How many rows the switches need in a panel of this width.
int layer_switch_rows(float width);

/// A panel with a switch for each layer, which is its legend too, and the tile under the pointer.
void draw_layer_switches(layer_set& layers, const view::box& place, std::optional<vec2> pointed);

} // namespace vigil::tools
