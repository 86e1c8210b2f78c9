#pragma once

#include "game/testing/scenario/judge.hpp"
#include "game/testing/scenario/scenario.hpp"

#include <vigil/ai/coverage.hpp>

#include <map>

namespace vigil::testing {

/// What went wrong in one run, by rule: the expectations in order, and then the standing checks.
using run_faults = std::map<std::size_t, shortfall>;

/// Plays a scenario on one seed. `counter` may be null.
run_faults run_scenario(const scenario& tested, std::uint64_t seed, ai::coverage* counter = nullptr);

/// Plays the run again up to a fault, and says where its actors were, what they had decided, and why its
/// node ran or did not.
std::vector<std::string> explain_fault(const scenario& tested, std::uint64_t seed, const shortfall& fault);

/// Plays the whole run again into a recording. Throws `json::file_error`.
void record_run(const scenario& tested, std::uint64_t seed, const std::filesystem::path& file);

} // namespace vigil::testing
