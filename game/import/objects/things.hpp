#pragma once

#include "game/import/objects/placing.hpp"

// The parts of a level besides walls and actors that a map's objects can stand for.
namespace vigil::importer {

/// After the actors, as what the player must reach goes on the player's floor.
void place_things(const options& chosen, placing& ground);

/// Areas and shadows: the tiles whose middles are in a box's bounds.
void place_areas(placing& ground);

} // namespace vigil::importer
