#pragma once

#include "game/match/content.hpp"

#include <string>

namespace vigil::tests {

/// Loads the text of a level, with the shipped types and trees.
inline match::shared_content load_written_level(std::string text) {
    json::memory_files files(json::disk());
    files.put("level.json", std::move(text));
    json::diagnostics problems;
    auto loaded = match::load_content({.file = "level.json"}, files, problems);
    problems.throw_if_errors();
    return loaded;
}

} // namespace vigil::tests
