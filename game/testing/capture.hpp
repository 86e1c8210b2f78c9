#pragma once

#include "game/level/paths.hpp"

#include <filesystem>

namespace vigil::match {
class session;
}

namespace vigil::testing {

/// Writes the match so far as a new scenario file in `folder`, and returns its path. The player's inputs
/// become a script, and the main things that happened become its first expectations. Throws if it cannot.
std::filesystem::path save_as_scenario(const match::session& played,
                                       const std::filesystem::path& folder = level::user_folder("scenarios"));

} // namespace vigil::testing
