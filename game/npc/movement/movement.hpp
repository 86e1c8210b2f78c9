#pragma once

#include "game/nav/spatial_index.hpp"
#include "game/npc/movement/mover.hpp"
#include "game/npc/movement/route_service.hpp"

#include <optional>
#include <span>
#include <vector>

namespace vigil::world {
class world;
}

namespace vigil::npc {

/// Turns NPCs' orders into the velocity, facing and gait of their intents. An order stands until the next
/// one. It knows of the player only by touch. All of it is copyable state, so a snapshot is a copy.
class movement {
public:
    /// Goes to a point by the shortest way. To chase, call it on every tick: a goal that stays or drifts
    /// keeps its route.
    move_status go_to(const world::state& current, world::actor_id who, vec2 goal, move_options options = {});

    /// Walks through the given points in turn. Call it once, then ask for the `status`.
    move_status follow(const world::state& current, world::actor_id who, std::span<const vec2> route,
                       move_options options = {});

    /// Walks in a direction with no route, stepping round others. It soon reports `blocked` at a wall.
    move_status strafe(const world::state& current, world::actor_id who, vec2 direction,
                       move_options options = {});

    /// Stands, though it still steps aside for others and then steps back.
    void stop(world::actor_id who);

    /// Where to face stands apart from orders, until the next of these three calls.
    void face_travel(world::actor_id who);
    void face_point(world::actor_id who, vec2 point);
    void face_direction(world::actor_id who, vec2 direction);

    /// Plans and steers. Call it once a tick, after the trees.
    void step(world::world& stage);

    move_status status(world::actor_id who) const { return mover_of(who).status; }
    std::optional<vec2> goal_of(world::actor_id who) const;

    /// The points still to walk through. On a long way they stop short of the goal, and more follow.
    std::span<const vec2> route_of(world::actor_id who) const { return mover_of(who).route_ahead(); }

    /// For how many seconds it has wanted to move, to the same place, and made no headway.
    float held_for(const world::state& current, world::actor_id who) const;

    /// How many distance fields are being shared.
    std::size_t fields_in_use() const { return routes_.fields_in_use(); }

private:
    const mover& mover_of(world::actor_id who) const;
    mover& edit(world::actor_id who);
    mover& begin_order(const world::state& current, world::actor_id who, order_kind order, vec2 goal,
                       move_options options);
    void face(world::actor_id who, facing_rule rule, vec2 look);
    void make_due(world::actor_id who) { due_[world::index_of(who)] = 0; }
    void index_neighbours(const world::state& current);

    /// By actor id, like `due_`: the tick at which each next steers.
    std::vector<mover> movers_;
    std::vector<world::tick> due_;
    route_service routes_;
    /// The living NPCs, as of a few ticks ago.
    nav::spatial_index neighbours_;
    std::vector<nav::spatial_index::entry> living_;
    std::size_t indexed_ = 0;

    VIGIL_STATE_FIELDS(movers_, due_, routes_, neighbours_, living_, indexed_)
};

} // namespace vigil::npc
