#include "game/npc/tactics/line_of_fire.hpp"

#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"

#include <vigil/maths.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::npc {
namespace {

constexpr float bullet_berth = 2 * nav::actor_radius;

/// How far to one side a shot may go, for each tile that it flies.
float spread_of(const level::stats& stats) {
    return maths::tan(to_radians(std::min(stats.shot_spread / 2, 80.0F)));
}

/// One who turns on another squad of its own faction has no friends in that squad.
bool is_with_victim(const scene& at, actor_id shooter, actor_id other, actor_id victim) {
    const auto is_npc = [&](actor_id each) { return each != actor_id::player && each != actor_id::nobody; };
    return is_npc(other) && is_npc(victim) && at.npcs[other].squad == at.npcs[victim].squad &&
           at.npcs[other].squad != at.npcs[shooter].squad;
}

/// One who cannot get at a victim risks those behind it, if it stands still and the shot cannot go wide.
bool counts_on_hitting(const scene& at, actor_id shooter, actor_id victim) {
    const contact* seen = at.npcs[shooter].contact_with(victim);
    return seen != nullptr && seen->in_view && seen->last.velocity == vec2{} &&
           distance(at.position_of(shooter), seen->last.at) * spread_of(at.current().stats_of(shooter)) <
               nav::actor_radius &&
           !at.can_walk_to(shooter, seen->last.at);
}

} // namespace

bool could_hit(const scene& at, actor_id shooter, vec2 muzzle, vec2 aim, actor_id other, vec2 place,
               float margin) {
    const level::stats& stats = at.current().stats_of(shooter);
    const vec2 line = normalized(aim - muzzle);
    const float along = dot(place - muzzle, line);
    if (along <= 0 || along > stats.shot_range + bullet_berth) {
        return false;
    }
    const float can_run = at.current().stats_of(other).chase_speed * along / stats.shot_speed;
    return std::abs(cross(line, place - muzzle)) <
               bullet_berth + margin + along * spread_of(stats) + can_run &&
           nav::line_of_sight(at.grid(), muzzle, muzzle + line * std::max(0.0F, along - bullet_berth));
}

bool friend_in_line(const scene& at, actor_id shooter, vec2 aim, actor_id victim) {
    const world::state& current = at.current();
    const vec2 muzzle = at.position_of(shooter);
    const bool spares_those_behind = !counts_on_hitting(at, shooter, victim);
    bool found = false;
    const auto is_in_line = [&](actor_id other) {
        const vec2 place = at.position_of(other);
        found = found || (other != shooter && other != victim && !current.is_enemy(shooter, other) &&
                          !is_with_victim(at, shooter, other, victim) &&
                          ((spares_those_behind && current.is_ally(shooter, other)) ||
                           distance(muzzle, place) < distance(muzzle, aim)) &&
                          could_hit(at, shooter, muzzle, aim, other, place));
        return found;
    };
    if (current.player().alive) {
        is_in_line(actor_id::player);
    }
    at.for_each_npc_within(muzzle, current.stats_of(shooter).shot_range + bullet_berth, is_in_line);
    return found;
}

} // namespace vigil::npc
