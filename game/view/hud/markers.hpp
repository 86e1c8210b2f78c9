#pragma once

#include "game/view/actors/scene.hpp"
#include "game/view/painter.hpp"

// Signs that belong to a place in the world, but are drawn at the size of the interface.
namespace vigil::view {

/// The pixel just over a figure.
vec2 over_head(const camera& view, const scene& shown, world::actor_id who);

/// Each NPC's `?` or `!`, wounds and speech.
void draw_markers(painter& with, const scene& shown, const camera& view,
                  std::span<const world::actor_id> actors);

/// Arrows at the edge of `area` towards the objective or the exit, and towards unseen NPCs who see the
/// player.
void draw_pointers(painter& with, const scene& shown, const camera& view, const box& area);

} // namespace vigil::view
