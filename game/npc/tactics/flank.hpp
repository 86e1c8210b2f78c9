#pragma once

#include "game/npc/scene.hpp"

#include <optional>
#include <span>

namespace vigil::npc {

/// A way to where `who` believes its target to be that keeps off the routes of `pressers`,
/// stays out of the target's sight where it can, and arrives from the side or behind. There
/// is none when the map offers no such way of a sensible length, or when the direct way is one already.
std::optional<flank_route> plan_flank(const scene& at, actor_id who, std::span<const actor_id> pressers);

} // namespace vigil::npc
