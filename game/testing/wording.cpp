#include "game/testing/wording.hpp"

#include <fmt/core.h>

namespace vigil::testing {

std::string time_of(world::tick ticks) {
    return short_number(world::to_seconds(ticks)) + " s";
}

double seconds_for(world::tick ticks) {
    return std::floor(world::to_seconds(ticks) * 1000 + 1e-6) / 1000;
}

std::string position_text(vec2 point) {
    return fmt::format("[{}, {}]", short_number(point.x), short_number(point.y));
}

} // namespace vigil::testing
