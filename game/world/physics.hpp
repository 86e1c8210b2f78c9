#pragma once

#include "game/world/world.hpp"

#include <cstddef>
#include <memory>
#include <vector>

namespace vigil::world {

/// The first thing that a bullet met in a step.
struct bullet_strike {
    /// In `state::projectiles`.
    std::size_t bullet = 0;
    /// Nobody for a wall, a door or a crate.
    actor_id victim = actor_id::nobody;
    vec2 at;
    vec2 direction;
};

/// A Box2D world that follows a `state`: each step first makes, moves and removes bodies to match it.
class physics {
public:
    explicit physics(const state& shown);
    physics(const physics&) = delete;
    physics& operator=(const physics&) = delete;
    ~physics();

    /// Moves everything at its `velocity`, and writes back where it got to. Drops spent projectiles.
    void step(state& moved);
    const std::vector<bullet_strike>& strikes() const;

    /// Whether an actor or a crate is over any part of a tile.
    bool occupied(nav::tile at) const;
    std::vector<physics_shape> shapes(vec2 top_left, vec2 bottom_right) const;

private:
    class bodies;
    std::unique_ptr<bodies> bodies_;
};

} // namespace vigil::world
