#pragma once

#include <filesystem>

namespace vigil::match {
class session;
}

namespace vigil::testing {

/// `vigil/scenarios` in the user's data folder.
std::filesystem::path user_scenarios_folder();

/// Writes the match so far as a new scenario file in `folder`, and returns its path. The player's inputs
/// become a script, and the main things that happened become its first expectations. Throws if it cannot.
std::filesystem::path save_as_scenario(const match::session& played,
                                       const std::filesystem::path& folder = user_scenarios_folder());

} // namespace vigil::testing
