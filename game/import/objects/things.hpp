#pragma once

#include "game/import/import.hpp"
#include "game/import/tiled/tiled_map.hpp"

#include <set>

// The parts of a level besides walls and actors that a map's objects can stand for.
namespace vigil::importer {

/// By its class alone, since other games' maps are full of objects with such names.
std::optional<std::string_view> thing_type_of(const tiled_object& object, const options& chosen);

/// Adds the fields that a thing's properties give, but for `works`.
void add_thing_fields(const tiled_object& object, json::value& thing, std::set<std::string>& misfits);

/// Adds `faction` and `carries` to an NPC or the player, and to `factions` that faction and its `enemies`.
void add_allegiance(const tiled_object& object, json::value& actor, json::value& factions,
                    std::set<std::string>& misfits);

/// The items of a list, or the parts of a text between its commas.
json::array items_of(const json::value& property);

} // namespace vigil::importer
