#pragma once

#include "game/view/actors/effects.hpp"
#include "game/view/painter.hpp"

#include <vector>

namespace vigil::view {

/// Draws the world of a match: the map, cones, things, figures and effects.
class match_view {
public:
    /// Call after each step.
    void observe(const match::match& played) { effects_.observe(played); }
    bool was_just_blocked(const scene& shown) const { return effects_.was_just_blocked(shown); }
    vec2 shake(const scene& shown) const { return effects_.shake(shown); }

    /// Clears the target. What it leaves in `with.shapes` is for the caller to flush.
    void draw(sf::RenderTarget& target, painter& with, const scene& shown, const camera& view);

    /// The actors that the last picture showed, from the top of the window down.
    std::span<const world::actor_id> on_screen() const { return on_screen_; }

private:
    struct watcher {
        float distance;
        world::actor_id who;
    };

    void cull(const scene& shown, const box& visible);
    void draw_cones(canvas& onto, const scene& shown);
    void draw_actors(canvas& onto, const scene& shown) const;

    effects effects_;
    std::vector<world::actor_id> on_screen_;
    /// The NPCs whose cones reach the picture, with how far each is from its middle.
    std::vector<watcher> watchers_;
    std::vector<vec2> rim_;
    /// Whether any NPC is not of the guards, so that factions need marking.
    bool has_sides_ = false;
};

} // namespace vigil::view
