#pragma once

#include "game/testing/hunt/scripted_run.hpp"
#include "game/testing/suite.hpp"

#include <vigil/json/save.hpp>

namespace vigil::testing {

inline constexpr json::output_kind find_output{"a hunt's find", "{", "Found by vigil hunt"};

/// Writes a find into `folder` as a scenario, and runs that as `vigil test` does, which leaves a recording
/// beside it. `number` counts the finds of its rule, from 1. Throws `json::file_error`.
test_result write_find(const scenario& hunted, const find& found, std::size_t number,
                       const std::filesystem::path& folder);

} // namespace vigil::testing
