#include "game/testing/hunt/stealth.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/system.hpp"

#include <algorithm>

namespace vigil::testing {

using world::actor_id;

npc::mood pursuit_of(const match::match& played) {
    npc::mood worst = npc::mood::calm;
    for (std::size_t index = 1; index < played.state().actors.size(); ++index) {
        const actor_id who = world::actor_at(index);
        const npc::mind& mind = played.minds()[who];
        if (played.state()[who].alive &&
            (mind.target() == actor_id::player || mind.target() == actor_id::nobody)) {
            worst = std::max(worst, mind.mood);
        }
    }
    return worst;
}

float exposure_at(const world::state& now, vec2 point) {
    // An NPC may come this much nearer, or turn round, before the player has gone.
    constexpr float margin = 2;
    constexpr float share_behind = 0.3F;
    const bool is_dark = world::in_shadow(now, point);
    float exposure = is_dark ? 0 : 0.2F;
    for (std::size_t index = 1; index < now.actors.size(); ++index) {
        const world::actor& watcher = now.actors[index];
        if (!watcher.alive || !now.is_enemy(world::actor_at(index), actor_id::player)) {
            continue;
        }
        const level::stats& stats = now.stats[index];
        const float gap = distance(watcher.position, point);
        exposure += 2 / (2 + gap * gap);
        if (gap < stats.sight_range * (is_dark ? stats.shadow_sight : 1) + margin &&
            nav::line_of_sight(now.grid, watcher.position, point)) {
            exposure += dot(watcher.facing, point - watcher.position) > 0 ? 1 : share_behind;
        }
    }
    return exposure;
}

} // namespace vigil::testing
