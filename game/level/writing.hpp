#pragma once

#include "game/level/definition.hpp"

#include <functional>

// Parts of a level file as JSON, for the tools that write one.
namespace vigil::level {

/// One string for each row, with the places' letters on their tiles.
json::value rows_of(const tile_map& map, const std::vector<place>& places = {});

/// A level with no NPCs, to be saved as `file`.
json::value level_json(const std::filesystem::path& file, const tile_map& map, vec2 player);

/// The path from `file` to `target`, as that file would write it.
std::string path_from(const std::filesystem::path& file, const std::filesystem::path& target);

/// What the `$schema` of a level saved as `file` should be.
std::string schema_reference(const std::filesystem::path& file);

/// Lets `change` edit each position in a level, a point or a letter: starts, things, waypoints, the goals of
/// the script, and blackboard values that are points or lists of them.
void edit_positions(json::value& level, const std::function<void(json::value&)>& change);

/// Moves every position that is written as a point.
void shift_positions(json::value& level, vec2 offset);

/// Writes a place's position wherever its letter is used, so that the letter can leave the map.
void replace_letter(json::value& level, const place& leaving);

} // namespace vigil::level
