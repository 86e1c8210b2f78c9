#pragma once

#include "game/match/results/score.hpp"

#include <vigil/json/diagnostics.hpp>
#include <vigil/json/files.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <utility>

// What a player keeps from one run to the next. A missing file is an empty one. A file with errors throws
// `json::load_error`, and is never written over.
namespace vigil::match {

struct settings {
    /// From 0 to 100.
    int volume = 80;
    difficulty plays_on = difficulty::normal;

    friend bool operator==(const settings&, const settings&) = default;
};

std::filesystem::path settings_file();
settings load_settings(const std::filesystem::path& file, json::file_source& files = json::disk());
void save_settings(const std::filesystem::path& file, const settings& chosen);

/// By `result_key` and difficulty.
using best_results = std::map<std::pair<std::string, difficulty>, score>;

/// A shipped level's holds wherever the game is installed.
std::string result_key(const std::filesystem::path& level);

std::filesystem::path results_file();
best_results load_results(const std::filesystem::path& file, json::file_source& files = json::disk());
/// Keeps a win if it is the best yet on its difficulty. Returns the best before it.
std::optional<score> add_result(const std::filesystem::path& file, const std::filesystem::path& level,
                                const score& won);

} // namespace vigil::match
