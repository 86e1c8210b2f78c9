#pragma once

#include "game/level/map.hpp"

#include <vigil/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace vigil::nav {

/// Small enough for two actors to squeeze past each other in a gap of one tile.
inline constexpr float actor_radius = 0.23F;

/// Crates are squares that never turn.
inline constexpr float crate_half_size = 0.4F;

/// A column and a row. Tile (x, y) is centred on the point (x, y) and reaches half a unit each way.
using tile = level::cell;
using level::centre_of;

/// The column or row that holds a coordinate. Anything far off every map, or not a number, stays off it.
constexpr int line_of(float coordinate) {
    // Truncating a positive number is much faster than rounding down.
    return static_cast<int>(std::min(std::max(0.0F, coordinate + 2.5F), 65536.0F)) - 2;
}

constexpr tile tile_of(vec2 point) {
    return {line_of(point.x), line_of(point.y)};
}

/// The four straight steps clockwise from east, then the diagonal that follows each of them.
inline constexpr std::array<tile, 8> steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// The step that closes the gap on each axis that has one.
constexpr tile step_towards(tile from, tile to) {
    return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

/// Of a set with a bit for each of `steps`, the diagonals that lie between two of its straight steps.
constexpr unsigned diagonals_between(unsigned moves) {
    const unsigned straight = moves & 15U;
    return (straight & (straight >> 1 | straight << 3)) << 4;
}

/// A length in whole numbers, so that equal paths tie exactly. 577 / 408 is the root of 2 to six figures.
using exact_length = std::uint32_t;
inline constexpr exact_length straight_length = 408;
inline constexpr exact_length diagonal_length = 577;

constexpr exact_length length_of_step(int step) {
    return step < 4 ? straight_length : diagonal_length;
}

/// The length of the shortest eight-way walk on open ground.
inline exact_length octile_length(tile from, tile to) {
    const auto across = static_cast<exact_length>(std::abs(from.x - to.x));
    const auto down = static_cast<exact_length>(std::abs(from.y - to.y));
    return std::max(across, down) * straight_length +
           std::min(across, down) * (diagonal_length - straight_length);
}

constexpr float in_tiles(exact_length length) {
    return static_cast<float>(length) / straight_length;
}

} // namespace vigil::nav
