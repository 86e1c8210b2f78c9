#pragma once

#include "game/view/draw/box.hpp"
#include "game/view/draw/palette.hpp"

#include <vigil/ui/save_prompt.hpp>
#include <vigil/ui/widgets.hpp>

namespace vigil::tools {

// The game's own panels are made of the library's widgets.
using namespace ui;
namespace palette = view::palette;

/// How much larger than at 1280 x 720 panels are in a window of this size. They grow less than it does.
inline float panel_scale(vec2 window_size) {
    const float growth = std::min(window_size.x / 1280, window_size.y / 720);
    const float scale = growth < 1 ? growth : std::pow(growth, 0.6F);
    // Each new scale means new fonts, so it moves in steps while a window is dragged.
    return std::max(0.75F, std::floor(scale * 8) / 8);
}

} // namespace vigil::tools
