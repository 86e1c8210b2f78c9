#pragma once

#include "game/npc/host.hpp"

namespace vigil::npc {

void add_weapon_leaves(catalogue& known);
void add_trade_leaves(catalogue& known);

inline void add_cast_leaves(catalogue& known) {
    add_weapon_leaves(known);
    add_trade_leaves(known);
}

} // namespace vigil::npc
