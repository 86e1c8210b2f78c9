#pragma once

#include "game/import/walls.hpp"

namespace vigil::importer {

/// Whether an object stands for the player, an NPC or a route, by its name or its type.
bool is_actor(const tiled_object& object, const options& chosen);

/// Adds the player's start and the NPCs with their routes, each on floor, then things and areas, and reports
/// what it left out. A map with no layers gets just a start.
void place_actors(const tiled_map& map, const options& chosen, layout& onto);

} // namespace vigil::importer
