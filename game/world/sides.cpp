#include "game/world/rules.hpp"

#include <vigil/assert.hpp>

#include <algorithm>

namespace vigil::world {

bool bears_grudge(const state& current, actor_id who, actor_id against) {
    return std::ranges::binary_search(current.grudges, grudge{who, against});
}

void note_attack(state& changed, actor_id victim, actor_id by) {
    VIGIL_ASSERT(victim != by);
    changed[victim].attacker = by;
    changed[victim].attacked = changed.now + 1;
    if (!changed.is_enemy(victim, by)) {
        const grudge borne{victim, by};
        changed.grudges.insert(std::ranges::lower_bound(changed.grudges, borne), borne);
        changed[victim].has_grudge = true;
    }
}

} // namespace vigil::world
