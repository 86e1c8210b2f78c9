#pragma once

#include "game/view/box.hpp"

namespace vigil::tools {

/// How the overlay shares out the window. No two of these overlap.
struct panel_layout {
    view::box layers;
    view::box inspector;
    view::box timeline;
    view::box game;
};

/// `wide` makes room for the tree as a graph. The layers' switches take `layer_rows` rows.
panel_layout lay_out_panels(vec2 window_size, bool wide, int layer_rows);

} // namespace vigil::tools
