#pragma once

#include "game/view/draw/box.hpp"

#include <cstddef>

namespace vigil::tools {

/// Of each row of the timeline, for a scale of 1.
inline constexpr float lane_height = 16;

/// How the overlay shares out the window. No two of these overlap.
struct panel_layout {
    view::box layers;
    view::box inspector;
    view::box timeline;
    view::box game;
};

/// `wide` makes room for the tree as a graph. The layers' switches take `layer_rows` rows, and the
/// timeline has lanes for as many of the `npcs` as there is room for.
panel_layout lay_out_panels(vec2 window_size, bool wide, int layer_rows, std::size_t npcs);

} // namespace vigil::tools
