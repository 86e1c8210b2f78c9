#pragma once

#include "game/view/actors/scene.hpp"
#include "game/view/draw/canvas.hpp"

#include <deque>
#include <vector>

namespace vigil::view {

/// What lingers after an event: noise rings, slashes, sparks, flashes and flanks. It runs on the match's
/// clock.
class effects {
public:
    /// Call after each step. A jump in time forgets what came before.
    void observe(const match::match& played);

    /// The canvas is in tiles.
    void draw_on_floor(canvas& onto, const scene& shown, const box& visible) const;
    void draw_in_air(canvas& onto, const scene& shown, const box& visible) const;

    /// Whether one of the player's blows was turned aside a moment ago.
    bool was_just_blocked(const scene& shown) const;
    /// Whether the actor's latest attack was a shot.
    bool just_fired(world::actor_id who) const;

    /// How far a recent blow or blast shakes the picture, in tiles.
    vec2 shake(const scene& shown) const;

private:
    template <class Happening>
    struct dated {
        world::tick when;
        Happening what;
    };

    std::deque<dated<world::event>> events_;
    std::deque<dated<world::noise>> noises_;
    /// Who is flanking, and since when.
    std::vector<dated<world::actor_id>> flankers_;
    world::tick last_observed_ = 0;
};

} // namespace vigil::view
