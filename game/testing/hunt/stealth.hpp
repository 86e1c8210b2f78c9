#pragma once

#include "game/match/match.hpp"
#include "game/npc/mind.hpp"

// How well the player is keeping out of trouble.
namespace vigil::testing {

/// The most urgent mood of the NPCs who are not busy with another enemy than the player.
npc::mood pursuit_of(const match::match& played);

/// How likely the player's enemies are to notice somebody at a point: about 1 for each who would see it.
float exposure_at(const world::state& now, vec2 point);

} // namespace vigil::testing
