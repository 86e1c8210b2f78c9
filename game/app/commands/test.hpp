#pragma once

#include "game/app/exit_status.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vigil::app {

struct test_options {
    std::vector<std::string> paths;
    std::size_t seeds = 1;
    std::optional<std::uint64_t> first_seed;
    /// 0 for one on each core.
    unsigned jobs = 0;
    /// `I/N`, counted from 1.
    std::string shard = "1/1";
    std::string junit;
    bool coverage = false;
    /// The percentage of each tree's nodes that must be entered.
    std::optional<double> least_coverage;
    /// The folder for the recordings of failures and the coverage page.
    std::string output = "test-report";
    /// Another game's, for the traces.
    std::string catalogue;
};

exit_status run_test(const test_options& options);

/// Prints a trace file's lines.
exit_status run_trace(const std::string& file, const std::string& catalogue);

} // namespace vigil::app
