#pragma once

#include "game/match/match.hpp"
#include "game/npc/senses/sight.hpp"

#include <optional>
#include <vector>

namespace vigil::match {

/// What the bot reads off the screen on one tick: the figures near the player, their cones and their meters.
class outlook {
public:
    explicit outlook(const match& played);

    /// The next objective or exit or, while that is locked away, the nearest key or whoever carries one.
    std::optional<vec2> goal() const { return goal_; }
    /// How many NPCs on the screen are alert, and coming this way.
    int hunters() const { return hunters_; }
    /// The nearest alert NPC with nothing in between.
    std::optional<vec2> threat() const { return threat_; }
    /// The nearest who has a loaded gun, and the player in sight.
    std::optional<vec2> gunman() const { return gunman_; }
    /// The nearest NPC whose back is turned and who could be taken down with nobody looking.
    std::optional<vec2> victim() const;
    /// In tiles, or the screen's reach when there is nobody on it.
    float nearest_npc() const { return nearest_; }

    /// Where an NPC is who would see a figure at `place`, now or in a moment.
    std::optional<vec2> watcher_of(vec2 place, world::actor_id ignored = world::actor_id::nobody) const;
    /// The detour, in tiles, that is worth making to avoid a tile.
    float risk_of(level::cell tile) const;

private:
    struct figure {
        world::actor_id who;
        npc::viewpoint view;
        /// Where it is about to be.
        vec2 heading_for;
        bool alert;
    };

    /// A guess, from how the figure is moving. Any door may be open by then.
    bool will_see(const figure& walker, vec2 place) const;

    const match* played_;
    std::vector<figure> figures_;
    std::optional<vec2> goal_;
    std::optional<vec2> threat_;
    std::optional<vec2> gunman_;
    float nearest_;
    int hunters_ = 0;
};

} // namespace vigil::match
