#pragma once

#include "game/level/load.hpp"

// Finding the files that a level names, and following types through what they extend.
namespace vigil::level {

/// The names of the JSON files in a folder, without their extension.
std::vector<std::string> names_in(const std::filesystem::path& folder, json::file_source& files);

/// A bare name is first a shipped file in `folder` and then a neighbour; a path is the other way round.
std::optional<std::filesystem::path> find_asset(std::string_view name, const json::reader& written,
                                                const std::filesystem::path& folder, std::string_view noun,
                                                json::file_source& files);

/// The file that a type extends. `lineage` holds the type's own file and all that extend it.
std::optional<std::filesystem::path> find_parent(const json::reader& extends,
                                                 const std::filesystem::path& folder, std::string_view noun,
                                                 json::file_source& files,
                                                 const std::vector<std::filesystem::path>& lineage);

} // namespace vigil::level
