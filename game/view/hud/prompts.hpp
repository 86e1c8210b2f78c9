#pragma once

#include "game/view/actors/scene.hpp"
#include "game/view/input/controls.hpp"
#include "game/view/painter.hpp"

namespace vigil::view {

/// What the player could do here, such as open a door or buy from a stall. A `note` says why the last press
/// came to nothing.
void draw_prompts(painter& with, const scene& shown, const camera& view, const controls& bound,
                  std::string_view note);

} // namespace vigil::view
