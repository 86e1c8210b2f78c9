#pragma once

#include "game/level/definition.hpp"
#include "game/level/player_input.hpp"
#include "game/world/state.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace vigil::match {

/// How far `player.script` has got.
struct script_state {
    std::size_t step = 0;
    /// How many ticks the step has had.
    world::tick ticks = 0;
    /// What is left of a walk, the last point first.
    std::vector<vec2> route;
    /// Where the player was when a walk's headway was last looked at.
    vec2 headway_at;
    /// Whether the step's button has been pressed.
    bool pressed = false;
};

/// The input that carries a script on by one tick. After the last step it is that of standing still.
level::player_input follow_script(std::span<const level::script_step> script, const world::state& current,
                                  script_state& progress);

} // namespace vigil::match
