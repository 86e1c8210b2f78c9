#pragma once

#include <vigil/json/shape.hpp>

// The fields of level files and type files. The loader checks files against them, and the schemas describe
// them.
namespace vigil::level {

const json::shape& position_shape();
const json::shape& script_step_shape();
/// The player as a scenario changes it: no field is required.
const json::shape& player_override_shape();
const json::shape& npc_stats_shape();
/// What the director's `spawn` takes: a type's name, or an NPC that needs no position.
const json::shape& reserve_shape();
/// The changes that a scenario makes to NPCs, by their names.
const json::shape& npc_overrides_shape();
const json::shape& director_shape();
const json::shape& level_shape();
const json::shape& npc_type_shape();
const json::shape& thing_type_shape();

} // namespace vigil::level
