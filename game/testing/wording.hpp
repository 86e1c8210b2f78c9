#pragma once

#include "game/level/text.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace vigil::testing {

/// `2.5 s`.
std::string time_of(world::tick ticks);

/// The short number of seconds that a file or a command line takes to mean that tick.
double seconds_for(world::tick ticks);

/// `[3, 4.25]`.
std::string position_text(vec2 point);

} // namespace vigil::testing
