#pragma once

#include "game/npc/scene.hpp"

namespace vigil::npc {

/// Gives those who have lost their target a search map, spreads each map, and clears what its searchers see.
void update_searches(const scene& at);

} // namespace vigil::npc
