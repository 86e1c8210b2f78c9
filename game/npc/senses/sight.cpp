#include "game/npc/senses/sight.hpp"

#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"

#include <vigil/maths.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::npc {
namespace {

/// Low cover hides a figure that is at most this far behind it, from eyes that are not right over it.
constexpr float cover_depth = 1.3F;
constexpr float looks_over_cover = 2.2F;

/// Anyone feels a bump. Someone in a fight keeps track of an opponent who steps round behind.
constexpr float bump_range = 2 * nav::actor_radius + 0.06F;
constexpr float tracking_touch_range = 2.5F;

/// Eyes that are following a target keep hold of them further into shadow.
constexpr tick tracking_time = 45;
constexpr float tracking_shadow_gain = 2;
constexpr float shadow_rate = 0.6F;

constexpr float nearest_rate = 1.6F;
constexpr float farthest_rate = 0.45F;

} // namespace

bool behind_low_cover(const nav::grid& map, vec2 eye, vec2 hidden) {
    const float apart = distance(eye, hidden);
    if (apart <= looks_over_cover) {
        return false;
    }
    const auto hit =
        nav::cast_ray(map, hidden, lerp(hidden, eye, cover_depth / apart), nav::blockers::low_cover);
    return hit && hit->kind == nav::blockers::low_cover;
}

viewpoint::viewpoint(const world::state& world, actor_id who, const mind& beliefs)
    : world_(&world), eye_(world[who].position), facing_(world[who].facing) {
    const level::stats& stats = world.stats_of(who);
    const bool tracking = world.now - beliefs.last_seen <= tracking_time;
    range_ = world[who].blinded(world.now) ? 0 : stats.sight_range;
    shadow_range_ = range_ * std::min(1.0F, stats.shadow_sight * (tracking ? tracking_shadow_gain : 1));
    touch_range_ = tracking ? tracking_touch_range : bump_range;
    cone_cosine_ = maths::cos(to_radians(stats.fov / 2));
    focus_cosine_ = maths::cos(to_radians(stats.fov * stats.focus_share / 2));
    peripheral_rate_ = stats.peripheral_rate;
}

bool viewpoint::looks_towards(const nav::grid& map, vec2 point) const {
    const float apart = distance(eye_, point);
    return apart < range_ && dot(facing_, point - eye_) >= cone_cosine_ * apart &&
           nav::line_of_sight(map, eye_, point);
}

float viewpoint::clarity(const nav::grid& map, vec2 point, bool crouching) const {
    const float apart = distance(eye_, point);
    const bool in_shadow = world::in_shadow(*world_, point);
    const float limit = in_shadow ? shadow_range_ : range_;
    if (apart >= limit) {
        return 0;
    }
    const float ahead = apart > touch_range_ ? std::max(-1.0F, dot(facing_, point - eye_) / apart) : 1;
    if (ahead < cone_cosine_ || !nav::line_of_sight(map, eye_, point) ||
        (crouching && behind_low_cover(map, eye_, point))) {
        return 0;
    }
    return (nearest_rate + (farthest_rate - nearest_rate) * (apart / limit)) * (in_shadow ? shadow_rate : 1) *
           (ahead < focus_cosine_ ? peripheral_rate_ : 1);
}

} // namespace vigil::npc
