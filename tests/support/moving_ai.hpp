#pragma once

#include "game/level/map.hpp"

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace vigil::tests {

struct path_query {
    level::cell from;
    level::cell to;
    double optimum = 0;
    /// How far off `optimum` may be, beyond a relative 1e-5: files of version 1.0 give only two decimals.
    double rounding = 0;
};

/// The queries of a Moving AI scenario file.
inline std::vector<path_query> read_path_queries(const std::filesystem::path& file) {
    std::ifstream in(file);
    std::string word;
    const bool has_version = in >> word && word == "version" && in >> word;
    std::vector<path_query> queries;
    // A row starts with its bucket, the map's name and the map's size.
    for (path_query query{.rounding = word == "1.0" ? 0.005 : 0}; has_version && in >> word;) {
        if (!(in >> word >> word >> word >> query.from.x >> query.from.y >> query.to.x >> query.to.y >>
              query.optimum)) {
            throw std::runtime_error(file.string() + ": query " + std::to_string(queries.size() + 1) +
                                     " is malformed");
        }
        queries.push_back(query);
    }
    if (queries.empty()) {
        throw std::runtime_error(file.string() + ": not a Moving AI scenario file with queries");
    }
    return queries;
}

} // namespace vigil::tests
