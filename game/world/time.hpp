#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace vigil::world {

/// Counts steps from the start of a match.
using tick = std::int32_t;

inline constexpr int ticks_per_second = 60;
inline constexpr float step_seconds = 1.0F / ticks_per_second;

/// The time of what has not happened yet. It is far enough back that `now - long_ago` does not overflow.
inline constexpr tick long_ago = -1'000'000'000;
/// No match runs longer, which is about 190 days.
inline constexpr tick last_tick = 1'000'000'000;

constexpr double to_seconds(tick ticks) {
    return static_cast<double>(ticks) / ticks_per_second;
}

/// The fewest ticks that last this long. The allowance keeps 0.1f, which is a little above 0.1, at 6 ticks.
constexpr tick to_ticks(double seconds) {
    return static_cast<tick>(std::clamp(seconds * ticks_per_second + 0.999, 0.0, double{last_tick}));
}

} // namespace vigil::world
