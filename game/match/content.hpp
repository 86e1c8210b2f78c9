#pragma once

#include "game/level/load.hpp"
#include "game/world/state.hpp"

#include <vigil/json/files.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::npc {
class tree_set;
}

namespace vigil::match {

/// Which files a match is made from.
struct level_source {
    std::filesystem::path file;
    /// Whether `file` is a scenario, whose `level`, `player`, `npcs` and `director` give the level.
    bool is_scenario = false;
    std::filesystem::path assets = level::shipped_folder("assets");
    /// NPC types to load though the level has none of them, so that the sandbox can spawn them.
    std::vector<std::string> extra_types;

    friend bool operator==(const level_source&, const level_source&) = default;
};

/// A level with its types and trees, checked and ready to play. Any number of matches and threads share it.
struct content {
    level_source source;
    /// The text of every file that went into it.
    json::file_texts files;
    /// The level as compact JSON, without its types and trees. A change to this needs a new match.
    std::string written;
    level::definition level;
    std::shared_ptr<const npc::tree_set> trees;
    /// The map before anybody is in it.
    world::state stage;
};

using shared_content = std::shared_ptr<const content>;

/// Whether a match of one can go on as the other: only trees and NPC types differ.
bool is_same_level(const content& one, const content& other);

/// Reports every problem, and gives null if any is an error. History keeps every version of a level, so this
/// shares the trees that have not changed with an `earlier` one.
shared_content load_content(level_source source, json::file_source& files, json::diagnostics& problems,
                            const content* earlier = nullptr);

/// A level on disk, by its path or its shipped name. Throws `json::load_error` with all its problems.
shared_content load_content(std::string_view path_or_name);

/// Its index in `definition::types`. Letter case does not count.
std::optional<std::uint32_t> type_named(const level::definition& level, std::string_view name);

/// The shipped level that a scenario means by a name, which has no extension.
std::optional<std::filesystem::path> shipped_level(const std::filesystem::path& name,
                                                   const level::sources& from);

} // namespace vigil::match
