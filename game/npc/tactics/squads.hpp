#pragma once

#include "game/npc/scene.hpp"

#include <optional>

namespace vigil::npc {

/// Offers an NPC for a role, and returns whether it holds that role. An offer stands for one step, and the
/// role goes back to the squad when the offers stop.
bool volunteer(const scene& at, actor_id who, role wanted);

/// Shares out roles in the squads that are due to.
void share_roles(const scene& at);

/// The nearest alarm panel that it can walk to. A cut one counts until it has tried that one.
world::thing_id nearest_panel(const scene& at, actor_id who);

void learn_of_cut_panel(const scene& at, actor_id who, world::thing_id panel);

} // namespace vigil::npc
