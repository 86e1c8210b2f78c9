#pragma once

#include "game/level/load.hpp"
#include "game/nav/grid.hpp"

// The problems that only show once a level's paths and trees are known. These also take a level that was
// read leniently, and pass over the parts that were reported then.
#include <vigil/ai/declarations.hpp>

namespace vigil::match {

/// Reports whoever stands in a wall, and each waypoint, script step, objective and exit that cannot be
/// reached, for walls or for locks.
void check_geometry(const level::definition& level, const nav::grid& map, json::diagnostics& problems);
void check_geometry(const level::definition& level, json::diagnostics& problems);

/// An NPC's, a director's or the bot's, whichever the tree fits best.
const ai::basic_catalogue& catalogue_for_tree(const std::filesystem::path& file, json::file_source& files);

/// A tree with no level round it. It may be read from `files` more than once.
void check_tree_file(const std::filesystem::path& file, json::file_source& files,
                     json::diagnostics& problems);

/// An NPC type with no level round it, with its tree and its blackboard values.
void check_npc_type_file(const std::filesystem::path& file, const level::sources& from,
                         json::diagnostics& problems);

} // namespace vigil::match
