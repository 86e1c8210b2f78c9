#pragma once

#include "game/view/hud/hud.hpp"
#include "game/view/match_view.hpp"

#include <functional>

namespace vigil::view {

/// One whole picture of a match, in order: the world, its signs, whatever `overlay` adds, and the HUD. The
/// window and the benchmark both draw it. The caller flushes `with.shapes`.
void draw_frame(sf::RenderTarget& target, painter& with, match_view& world_view, const scene& shown,
                const camera& view, const hud_options& options, const std::function<void()>& overlay);

} // namespace vigil::view
