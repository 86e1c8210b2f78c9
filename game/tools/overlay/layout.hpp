#pragma once

#include "game/view/draw/box.hpp"

#include <cstddef>

namespace vigil::tools {

/// What the selected NPC's panel holds, the narrowest first.
enum class panel_width { outline, graph, editor };

/// How the overlay shares out the window. No two of these overlap.
struct panel_layout {
    view::box layers;
    view::box agent;
    view::box timeline;
    view::box game;
};

///  The layers' switches take `layer_rows` rows, and the
/// timeline has lanes for as many of the `npcs` as there is room for.
panel_layout lay_out_panels(vec2 window_size, panel_width width, int layer_rows, std::size_t npcs);

} // namespace vigil::tools
