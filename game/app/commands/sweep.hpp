#pragma once

#include "game/app/exit_status.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vigil::app {

struct sweep_options {
    std::string level = "demo";
    bool bot = false;
    std::size_t seeds = 100;
    std::uint64_t first_seed = 1;
    std::optional<double> seconds;
    /// Each is `WHO.FIELD=VALUES`.
    std::vector<std::string> varied;
    /// 0 for one on each core.
    unsigned jobs = 0;
    bool csv = false;
    bool json = false;
    std::string html;
};

exit_status run_sweep(const sweep_options& options);

} // namespace vigil::app
