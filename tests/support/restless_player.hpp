#pragma once

#include "game/level/angles.hpp"
#include "game/level/player_input.hpp"
#include "game/world/time.hpp"
#include "tests/support/random_map.hpp"

namespace vigil::tests {

/// A player who runs about and presses every button: a new input every few ticks, the same for one seed.
inline level::player_input restless_input(world::tick now, std::uint64_t seed = 1) {
    dice random(seed * 1000 + static_cast<std::uint64_t>(now / 37));
    level::player_input input{.pace = static_cast<level::gait>(random.roll(0, 2))};
    input.set_move(direction_of(random.between(0, 2 * pi)));
    input.set_aim({random.between(-6, 6), random.between(-6, 6)});
    input.pressed = static_cast<level::button>(now % 37 == 0 ? random.roll(0, 6) : 0);
    return input;
}

} // namespace vigil::tests
