#pragma once

#include "game/npc/scene.hpp"

namespace vigil::npc {

/// Turns what every NPC sees, hears and feels into its beliefs. No other part of the NPCs reads where
/// anybody but an ally really is.
void sense(const scene& at);

} // namespace vigil::npc
