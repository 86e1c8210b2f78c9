#pragma once

#include "game/npc/movement/movement.hpp"
#include "game/world/world.hpp"

#include <string_view>
#include <vector>

namespace vigil::tests {

/// A world whose NPCs have no minds, and only walk as they are told. The player starts at the letter P, or
/// else in a cell of its own below the map.
class walkers {
public:
    explicit walkers(std::vector<std::string_view> rows);

    world::actor_id add(vec2 at, const level::stats& stats = {});
    /// One who walks round these points for ever, and moves on to the next when blocked.
    world::actor_id add_patrol(vec2 at, std::vector<vec2> waypoints, npc::move_options options = {},
                               const level::stats& stats = {});

    void step();
    void run(double seconds);
    /// Runs until that NPC's status is not `moving`, for at most `seconds`.
    npc::move_status settle(world::actor_id who, double seconds = 30);

    const world::state& state() const { return stage.current(); }
    vec2 position(world::actor_id who) const { return state()[who].position; }

    struct patrol {
        world::actor_id who;
        std::vector<vec2> waypoints;
        npc::move_options options;
        std::size_t next = 0;
        int arrivals = 0;
        int times_blocked = 0;
    };

    world::world stage;
    npc::movement moves;
    std::vector<patrol> patrols;
    /// The longest that anybody has been held, in seconds.
    float longest_hold = 0;
    /// How often anybody's velocity has turned back on itself from one tick to the next.
    int jerks = 0;
};

} // namespace vigil::tests
