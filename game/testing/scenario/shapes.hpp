#pragma once

#include <vigil/json/shape.hpp>

#include <array>
#include <string_view>

namespace vigil::testing {

/// In the order of `node_change_kind`.
inline constexpr std::array<std::string_view, 3> node_result_names{"success", "failure", "aborted"};

enum class standing_check : std::uint8_t { stuck, in_wall, restarting, leaked_permit, not_a_number };

inline constexpr std::array<std::string_view, 5> standing_check_names{"stuck", "in_wall", "restarting",
                                                                      "leaked_permit", "not_a_number"};

inline constexpr double longest_scenario_seconds = 86'400;
inline constexpr int most_seeds = 1'000'000;

/// The fields of a scenario file. The loader checks files against it, and the schema describes it.
const json::shape& scenario_shape();

} // namespace vigil::testing
