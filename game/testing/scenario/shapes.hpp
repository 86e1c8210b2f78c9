#pragma once

#include <vigil/json/shape.hpp>

#include <array>
#include <string_view>

namespace vigil::testing {

/// In the order of `node_change_kind`.
inline constexpr std::array<std::string_view, 3> node_result_names{"success", "failure", "aborted"};

enum class standing_check : std::uint8_t { stuck, in_wall, restarting, leaked_permit, not_a_number, frozen };

inline constexpr std::array<std::string_view, 6> standing_check_names{
    "stuck", "in_wall", "restarting", "leaked_permit", "not_a_number", "frozen"};

inline constexpr double longest_scenario_seconds = 86'400;
/// JSON numbers are not exact much above this.
inline constexpr double largest_plain_seed = 9e15;
inline constexpr int most_seeds = 1'000'000;

/// Begins a path in a scenario's `files` that is relative to the shipped assets.
inline constexpr std::string_view shipped_prefix = "$assets/";

/// The fields of a scenario file. The loader checks files against it, and the schema describes it.
const json::shape& scenario_shape();

} // namespace vigil::testing
