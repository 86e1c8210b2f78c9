#pragma once

#include "game/npc/host.hpp"

namespace vigil::npc {

void add_facts(catalogue& known);
void add_travel_leaves(catalogue& known);
void add_looking_leaves(catalogue& known);
void add_combat_leaves(catalogue& known);
void add_squad_leaves(catalogue& known);
void add_belief_leaves(catalogue& known);
void add_weapon_leaves(catalogue& known);
void add_trade_leaves(catalogue& known);

} // namespace vigil::npc
