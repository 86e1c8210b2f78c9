#pragma once

#include "game/nav/route_finder.hpp"
#include "game/nav/spatial_index.hpp"
#include "game/nav/tile_search.hpp"
#include "game/npc/state.hpp"
#include "game/world/world.hpp"

#include <cstddef>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace vigil::npc {

/// The counted work that is left for this step.
struct budget {
    int query_tiles = 0;
    int quick_queries = 0;
    int flank_tiles = 0;
    /// For the noises that NPCs make. With none left, they are not heard round corners.
    int sound_tiles = 0;
    int calls = 0;

    /// It grows with the crowd, so that the dearest step stays a like multiple of the usual one.
    static budget for_crowd(int npcs) {
        return {.query_tiles = 400 + npcs / 10,
                .quick_queries = 120,
                .flank_tiles = 600 + npcs / 8,
                .sound_tiles = 1000,
                .calls = 2 + npcs / 1000};
    }
};

/// The living NPCs of one faction, as of a few ticks ago.
struct side {
    level::faction_id faction{};
    std::vector<nav::spatial_index::entry> members;
    nav::spatial_index places;
};

/// Reusable memory, and what follows from the state.
struct workspace {
    npc::budget budget;
    nav::tile_search tiles;
    nav::route_finder routes;
    std::vector<vec2> route;
    /// Beside the actors, and packed so that a scan of a crowd is quick. The player and the dead are far
    /// away.
    std::vector<vec2> positions;
    std::vector<side> sides;
    /// The living NPCs of each type that has been asked for on this step.
    std::map<std::string, std::vector<actor_id>> by_type;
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

    /// How far an NPC would have to walk; infinite when no path leads there.
    float walk_to(actor_id who, vec2 place) const;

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

    /// The nearest living ally within `radius`, or nobody.
    actor_id nearest_ally(actor_id who, float radius) const;

    /// Calls `visit(who)` for each living NPC of a side within `radius`, until one returns true.
    template <class Visit>
    void for_each_within(const side& among, vec2 centre, float radius, Visit&& visit) const {
        // Nobody gets further than this between one census and the next.
        constexpr float drift = 1;
        among.places.for_each_within(centre, radius + drift, [&](const nav::spatial_index::entry& each) {
            return distance_squared(scratch.positions[each.id], centre) <= radius * radius &&
                   nav::ends_search(visit, world::actor_at(each.id));
        });
    }

    template <class Visit>
    void for_each_npc_within(vec2 centre, float radius, Visit&& visit) const {
        for (const side& each : scratch.sides) {
            for_each_within(each, centre, radius, visit);
        }
    }

    /// The same for the other NPCs who are allies of `who`.
    template <class Visit>
    void for_each_ally_within(actor_id who, vec2 centre, float radius, Visit&& visit) const {
        const bool feuds = !current().grudges.empty();
        for (const side& each : scratch.sides) {
            if (each.faction == current()[who].faction) {
                for_each_within(each, centre, radius, [&](actor_id other) {
                    return other != who && (!feuds || current().is_ally(who, other)) &&
                           nav::ends_search(visit, other);
                });
            }
        }
    }
};

/// Brings the workspace's `positions` up to date, and its `sides` when they are due.
void take_census(const scene& at);

} // namespace vigil::npc
