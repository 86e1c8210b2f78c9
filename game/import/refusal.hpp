#pragma once

#include "game/level/map.hpp"

#include <vigil/json/diagnostics.hpp>

#include <cstdint>

namespace vigil::importer {

/// Other tools write these files, so the first problem ends an import.
[[noreturn]] inline void refuse(json::location where, std::string cause, std::string fix = {}) {
    json::diagnostics problems;
    problems.error(std::move(where), std::move(cause), std::move(fix));
    throw json::load_error(problems);
}

inline void check_map_size(const json::location& where, std::int64_t width, std::int64_t height) {
    if (const auto cause = level::map_size_problem(width, height)) {
        refuse(where, *cause);
    }
}

/// Without a byte-order mark or leading blanks.
inline std::string_view content_of(std::string_view text) {
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

} // namespace vigil::importer
