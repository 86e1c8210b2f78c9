#pragma once

#include "game/app/exit_status.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace vigil::app {

struct sim_options {
    std::string level = "demo";
    std::optional<double> seconds;
    /// Between `state` lines; 0 for none.
    double sample = 0;
    std::uint64_t seed = 1;
    bool bot = false;
    std::string record;
    std::string plot;
};

exit_status run_sim(const sim_options& options);

} // namespace vigil::app
