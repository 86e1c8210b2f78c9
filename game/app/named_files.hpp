#pragma once

#include "game/app/exit_status.hpp"

#include <vigil/ai/declarations.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace vigil::app {

/// Visits each file that a command line names: by its path, by a folder above it, or as a level's name. One
/// that fails, by returning false or throwing, makes the status `bad_input` and does not stop the others.
exit_status for_each_file(const std::vector<std::string>& paths,
                          const std::function<bool(const std::filesystem::path&)>& visit);

/// What `--catalogue` names; null if it was not given.
std::unique_ptr<ai::basic_catalogue> named_catalogue(const std::string& file);

} // namespace vigil::app
