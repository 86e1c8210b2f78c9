#include "game/app/problem_log.hpp"

#include <spdlog/spdlog.h>

#include <sstream>

namespace vigil::app {

void log_problems(const json::diagnostics& problems, json::severity at_most) {
    const auto level_of = [&](bool is_error) {
        return is_error && at_most == json::severity::error ? spdlog::level::err : spdlog::level::warn;
    };
    for (const json::diagnostic& each : problems.all()) {
        // The log's own prefix tells a warning from an error.
        const json::diagnostic unmarked{json::severity::error, each.where, each.cause, each.fix};
        spdlog::log(level_of(each.severity == json::severity::error), "{}", json::to_string(unmarked));
    }
    if (problems.left_out() > 0) {
        spdlog::log(level_of(problems.has_errors()), "there are more problems, which are not listed");
    }
}

void log_problems(std::string_view lines) {
    std::istringstream in{std::string(lines)};
    for (std::string line; std::getline(in, line);) {
        spdlog::error("{}", line);
    }
}

} // namespace vigil::app
