#pragma once

#include <algorithm>
#include <cstdint>

// Drawing keeps no random state: the same place and time always look the same.
namespace vigil::view {

/// A number from 0 to 1 that looks unrelated to its neighbours'.
constexpr float scatter(int first, int second = 0, int third = 0) {
    std::uint32_t bits = static_cast<std::uint32_t>(first) * 0x9e3779b1U +
                         static_cast<std::uint32_t>(second) * 0x85ebca6bU +
                         static_cast<std::uint32_t>(third) * 0xc2b2ae35U + 0x27d4eb2fU;
    bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13U)) * 0x297a2d39U;
    return static_cast<float>(bits >> 8U) / 0x1p24F;
}

/// 0 at `from` and 1 at `to`, clamped.
constexpr float ramp(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.F, 1.F);
}

/// Starts quickly and settles.
constexpr float ease_out(float share) {
    return 1 - (1 - share) * (1 - share) * (1 - share);
}

} // namespace vigil::view
