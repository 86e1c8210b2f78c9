#pragma once

#include "game/match/history/comparison.hpp"
#include "game/tools/overlay/layers/world_layers.hpp"

// What a change in the past did.
namespace vigil::tools {

inline constexpr view::colour ghost_paint = view::rgb(0xd9b8ff);

/// Where everyone was at this tick before the change, for those who are now elsewhere.
void draw_ghosts(const layer_frame& frame, const match::transcript& before);

/// "north decides differently", and a line each for before and now, with the reasons.
std::string describe_difference(const world::state& current, const match::differing_decision& difference);

} // namespace vigil::tools
