#pragma once

#include "game/app/exit_status.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vigil::app {

struct hunt_options {
    /// A scenario, or a level's path or name.
    std::string file;
    std::uint64_t steps = 1'000'000;
    std::optional<std::uint64_t> seed;
    std::optional<double> seconds;
    /// 0 for one on each core.
    unsigned jobs = 0;
    /// Empty for all.
    std::vector<std::string> moves;
    bool random = false;
    std::size_t most_finds = SIZE_MAX;
    std::string output = "hunt-report";
};

exit_status run_hunt(const hunt_options& options);

} // namespace vigil::app
