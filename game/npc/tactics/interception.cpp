#include "game/npc/tactics/interception.hpp"

#include "game/nav/rays.hpp"

#include <algorithm>
#include <vector>

namespace vigil::npc {
namespace {

constexpr float longest_run = 24;
constexpr float longest_straight_run = 10;
/// It tries places this far apart, and works out the way to this many of them.
constexpr float stride = 2.5F;
constexpr int most_tries = 3;
/// Finding a route is about as much work as searching this many tiles.
constexpr int tiles_per_route = 30;
/// The cosine of the angle within which a runner is going a given way.
constexpr float same_way = 0.5F;

/// The ends of its legs.
std::vector<vec2> likely_route(const scene& at, actor_id who) {
    const sighting& lead = at.npcs[who].lead;
    const vec2 heading = normalized(lead.velocity);
    std::vector<vec2> route;
    if (const auto exit = nearest_exit(at, who); exit && lead.who == actor_id::player) {
        if (at.scratch.routes.find(at.grid(), lead.at, *exit, route).reaches &&
            dot(heading, normalized(route.front() - lead.at)) > same_way) {
            return route;
        }
    }
    const vec2 ahead = lead.at + heading * longest_straight_run;
    const auto wall = nav::cast_ray(at.grid(), lead.at, ahead, nav::blockers::low_cover);
    return {lerp(lead.at, ahead, wall ? wall->share * 0.9F : 1)};
}

} // namespace

std::optional<vec2> nearest_exit(const scene& at, actor_id who) {
    const world::state& current = at.current();
    const world::thing_id exit = at.nearest_reachable(who, current.things_that(world::mechanism::exit),
                                                      [&](world::thing_id each) { return current[each].on; });
    return exit != world::thing_id::none ? std::optional{current[exit].position} : std::nullopt;
}

std::optional<vec2> find_interception(const scene& at, actor_id who) {
    const sighting& lead = at.npcs[who].lead;
    const float speed = length(lead.velocity);
    if (!at.npcs[who].hunting() || speed < 1 || at.scratch.budget.flank_tiles <= 0) {
        return std::nullopt;
    }
    at.scratch.budget.flank_tiles -= tiles_per_route;
    const vec2 place = at.position_of(who);
    const float own_speed = at.current().stats_of(who).chase_speed;
    const auto head_start = static_cast<float>(world::to_seconds(at.now() - lead.when));
    vec2 point = lead.at;
    float run = 0;
    int tries = 0;
    for (const vec2 corner : likely_route(at, who)) {
        while (point != corner && run < longest_run && tries < most_tries) {
            const float left = distance(point, corner);
            point = left <= stride ? corner : lerp(point, corner, stride / left);
            run += std::min(left, stride);
            const float in_time =
                own_speed * (run / speed - head_start) + at.current().stats_of(who).attack_range;
            if (run < stride || distance(place, point) > in_time) {
                continue;
            }
            ++tries;
            at.scratch.budget.flank_tiles -= tiles_per_route;
            if (at.walk_to(who, point) <= in_time) {
                return point;
            }
        }
    }
    return std::nullopt;
}

} // namespace vigil::npc
