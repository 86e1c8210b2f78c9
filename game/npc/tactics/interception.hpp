#pragma once

#include "game/npc/scene.hpp"

#include <optional>

namespace vigil::npc {

/// Faster than this, a target is running off, and is to be cut off rather than flanked.
inline constexpr float running_speed = 3.4F;

/// The nearest of the level's exits that an NPC can walk to.
std::optional<vec2> nearest_exit(const scene& at, actor_id who);

/// A place that its target is running for, and that it can get to first. It takes a player who runs the way
/// of an exit to be making for that, and anybody else to keep straight on.
std::optional<vec2> find_interception(const scene& at, actor_id who);

} // namespace vigil::npc
