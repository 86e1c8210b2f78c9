#pragma once

#include "game/npc/scene.hpp"

// Seeing the player and other NPCs, and knowing them afterwards.
namespace vigil::npc {

/// Its contact with another, which takes the place of the least useful one if it is new.
contact& meet(mind& self, actor_id other);

/// All that `who` knows of another now: everything of an ally, and of anybody else what it has sensed or been
/// told. It is not `known` when that is nothing.
contact picture_of(const scene& at, actor_id who, actor_id other);

/// Whether another is in its cone now, with nothing in between, whatever it makes of them.
bool has_in_sight(const scene& at, actor_id who, actor_id other);

/// Has every NPC look at the player and its target, and in turn look and listen for others.
void keep_watch(const scene& at);

} // namespace vigil::npc
