#pragma once

#include "game/app/problem_log.hpp"
#include "game/match/content.hpp"

namespace vigil::app {

/// Loads a level and logs its warnings. Throws `json::load_error`.
inline match::shared_content load_for_play(const std::filesystem::path& file,
                                           json::file_source& files = json::disk()) {
    json::diagnostics problems;
    auto loaded = match::load_content({.file = file}, files, problems);
    problems.throw_if_errors();
    log_problems(problems);
    return loaded;
}

/// A mission takes the bot longer than a minute, and cutting it short would turn its wins into timeouts.
constexpr double default_seconds(bool bot_plays) {
    return bot_plays ? 300 : 60;
}

} // namespace vigil::app
