#pragma once

#include <cstdint>

namespace vigil::nav {

using subgoal_id = std::uint32_t;

} // namespace vigil::nav
