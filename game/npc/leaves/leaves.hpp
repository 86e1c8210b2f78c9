#pragma once

#include "game/npc/host.hpp"

namespace vigil::npc {

void add_facts(catalogue& known);
void add_target_facts(catalogue& known);
void add_memory_facts(catalogue& known);
/// With `find_actor`.
void add_facts_about_others(catalogue& known);
void add_travel_leaves(catalogue& known);
void add_looking_leaves(catalogue& known);
void add_combat_leaves(catalogue& known);
void add_squad_leaves(catalogue& known);
void add_speech_leaves(catalogue& known);
void add_talk_leaves(catalogue& known);
void add_change_leaves(catalogue& known);
void add_belief_leaves(catalogue& known);
void add_weapon_leaves(catalogue& known);
void add_trade_leaves(catalogue& known);

} // namespace vigil::npc
