#pragma once

#include <vigil/ui/theme.hpp>

namespace vigil::ui {

enum class icon {
    play,
    pause,
    step_forward,
    step_back,
    to_end,
    tick,
    cross,
    barred,
    dot,
    ring,
    warning,
    plus,
    minus,
    left,
    right,
    up,
    down,
    undo,
    redo,
    fit
};

/// Draws an icon that is `size` pixels across.
void draw_icon(ImDrawList& canvas, icon which, vec2 centre, float size, colour ink);

} // namespace vigil::ui
