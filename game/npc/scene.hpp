#pragma once

#include "game/nav/route_finder.hpp"
#include "game/nav/tile_search.hpp"
#include "game/npc/state.hpp"
#include "game/world/world.hpp"

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace vigil::npc {

/// The counted work that is left for this step.
struct budget {
    int query_tiles = 0;
    int quick_queries = 0;
    int flank_tiles = 0;

    /// It grows with the crowd, so that the dearest step stays a like multiple of the usual one.
    static budget for_crowd(int npcs) {
        return {.query_tiles = 400 + npcs / 10, .quick_queries = 120, .flank_tiles = 600 + npcs / 4};
    }
};

/// Reusable memory. Nothing in it outlasts a step.
struct workspace {
    npc::budget budget;
    nav::tile_search tiles;
    nav::route_finder routes;
    /// Beside the actors, and packed so that a scan of a crowd is quick. The player and the dead are far
    /// away.
    std::vector<vec2> positions;
};

/// All that one step of the NPCs works on.
struct scene {
    world::world& world;
    const level::tile_map& tiles;
    state& npcs;
    workspace& scratch;

    const world::state& current() const { return world.current(); }
    tick now() const { return current().now; }
    const nav::grid& grid() const { return current().grid; }
    vec2 position_of(actor_id who) const { return current()[who].position; }

    bool can_walk_to(actor_id who, vec2 place) const {
        return grid().connected(nav::tile_of(position_of(who)), nav::tile_of(place), current()[who].keys);
    }

    /// Of the `wanted` things that an NPC can walk to, the nearest in a straight line, or none.
    template <class Wanted>
    world::thing_id nearest_reachable(actor_id who, std::span<const world::thing_id> things,
                                      Wanted&& wanted) const {
        world::thing_id nearest = world::thing_id::none;
        float least = std::numeric_limits<float>::max();
        for (const world::thing_id each : things) {
            const float apart = distance_squared(position_of(who), current()[each].position);
            if (apart < least && wanted(each) && can_walk_to(who, current()[each].position)) {
                nearest = each;
                least = apart;
            }
        }
        return nearest;
    }

    /// The nearest other living NPC within `radius`, or nobody.
    actor_id nearest_ally(actor_id who, float radius) const {
        const vec2 place = position_of(who);
        actor_id nearest = actor_id::nobody;
        for_each_npc_within(place, radius, [&](actor_id other) {
            if (other != who && distance(place, position_of(other)) < radius) {
                radius = distance(place, position_of(other));
                nearest = other;
            }
        });
        return nearest;
    }

    /// Calls `visit(who)` for each living NPC within `radius`, in spawn order.
    template <class Visit>
    void for_each_npc_within(vec2 centre, float radius, Visit&& visit) const {
        const std::vector<vec2>& positions = scratch.positions;
        for (std::size_t index = 1; index < positions.size(); ++index) {
            if (distance_squared(positions[index], centre) <= radius * radius) [[unlikely]] {
                visit(world::actor_at(index));
            }
        }
    }
};

} // namespace vigil::npc
