#pragma once

#include "game/testing/scenario/freeze_check.hpp"
#include "game/testing/scenario/shapes.hpp"

namespace vigil::testing {

/// What the check asks, as a report words it.
std::string_view demand_of(standing_check check);

/// Looks for the faults that no scenario wants. A copy goes on from where the original is.
class standing_checks {
public:
    /// Call it after every step, for each check that is not ignored and has found nothing yet. The slow
    /// checks look only now and then, and always when the run `is_ending`.
    std::optional<violation> watch(standing_check check, const step_observer& seen, bool is_ending);

    const freeze_check& freezes() const { return freezes_; }

private:
    std::optional<violation> find_restarting_branch(const step_observer& seen);

    /// For how many steps in a row each of these nodes has been aborted and entered again.
    std::map<tree_place, int> restarts_;
    freeze_check freezes_;
};

/// The parts of the checks that need only the world.
std::optional<violation> find_actor_in_wall(const world::state& now);
std::optional<violation> find_position_not_a_number(const world::state& now);

} // namespace vigil::testing
