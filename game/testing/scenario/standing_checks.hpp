#pragma once

#include "game/testing/scenario/judge.hpp"
#include "game/testing/scenario/shapes.hpp"

namespace vigil::testing {

/// What the check asks, as a report words it.
std::string_view demand_of(standing_check check);

/// Looks at the last step for a fault that no scenario wants. The slow checks look only now and then, and
/// always when the run `is_ending`.
std::optional<shortfall> find_fault(standing_check check, const witness& seen, bool is_ending);

/// The parts of the checks that need only the world.
std::optional<shortfall> find_actor_in_wall(const world::state& now);
std::optional<shortfall> find_position_not_a_number(const world::state& now);

} // namespace vigil::testing
