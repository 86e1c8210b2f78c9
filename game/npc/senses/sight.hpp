#pragma once

#include "game/npc/mind.hpp"
#include "game/world/state.hpp"

namespace vigil::npc {

/// Whether low cover right beside a crouching figure at `hidden` is between it and `eye`.
bool behind_low_cover(const nav::grid& map, vec2 eye, vec2 hidden);

/// What one NPC can see from where it stands.
class viewpoint {
public:
    viewpoint(const world::state& world, actor_id who, const mind& beliefs);

    vec2 eye() const { return eye_; }
    float range() const { return range_; }

    /// How plainly it sees a figure there: 0 not at all, 1 lit, straight ahead and at middle distance.
    float clarity(const nav::grid& map, vec2 point, bool crouching) const;
    /// Whether it would see that point if it were lit.
    bool looks_towards(const nav::grid& map, vec2 point) const;

private:
    const world::state* world_;
    vec2 eye_;
    vec2 facing_;
    float range_;
    float shadow_range_;
    /// Within this it needs no cone.
    float touch_range_;
    float cone_cosine_;
    float focus_cosine_;
    float peripheral_rate_;
};

} // namespace vigil::npc
