#pragma once

#include "game/testing/sweep/sweep.hpp"

#include <vigil/json/save.hpp>

namespace vigil::testing {

inline constexpr json::output_kind sweep_page_output{"a sweep's page", "<!DOCTYPE html", "vigil sweep"};

/// An HTML page that needs no other file: the tables, a plot of each measure, the time spent in each branch,
/// and heat maps. The rows have their detail.
std::string sweep_page(const level::definition& level, std::span<const sweep_row> rows);

} // namespace vigil::testing
