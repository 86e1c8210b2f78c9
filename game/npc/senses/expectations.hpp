#pragma once

#include "game/npc/scene.hpp"

// An NPC expects things to be as the level began, its friends to be on their feet, and those whose rounds
// cross its own to come by. Whatever it senses to be otherwise becomes a clue, and evidence.
namespace vigil::npc {

/// Tells those who see or feel somebody fall. If nobody does, those who expect them will miss them in time.
void witness_death(const scene& at, actor_id fallen);

/// Has some of what is amiss looked for by those who could sense it.
void check_expectations(const scene& at);

} // namespace vigil::npc
