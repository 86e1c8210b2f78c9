#pragma once

#include "game/import/tiled/tiled_map.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/shape.hpp>

#include <set>
#include <span>

// How an object's class and properties become an entry of a level.
namespace vigil::importer {

/// The index of the word that an object's class is most like or else, failing that, its name.
std::optional<std::size_t> called(const tiled_object& object, const json::name_list& words);

/// The items of a list, or the parts of a text between its commas.
json::array items_of(const json::value& property);

/// Sets each of `fields` of `entry` from the object's property of that name. A property is converted between
/// text, number and boolean as the field's shape needs. One that is empty is unset, and the name of one that
/// does not fit is added to `misfits`.
void copy_fields(const tiled_object& object, std::span<const json::field> fields, json::value& entry,
                 std::set<std::string>& misfits);

/// The same for `tint`, which Tiled writes as "#AARRGGBB".
void copy_tint(const tiled_object& object, json::value& entry, std::set<std::string>& misfits);

/// The same for `faction`, which it also adds to `factions`.
void copy_faction(const tiled_object& object, json::value& entry, json::value& factions,
                  std::set<std::string>& misfits);
void add_faction_named(json::value& factions, const std::string& name);

} // namespace vigil::importer
