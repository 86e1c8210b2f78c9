#pragma once

#include "game/level/load.hpp"
#include "game/world/world.hpp"
#include "tests/support/map_from_rows.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

namespace vigil::tests {

constexpr world::actor_id player = world::actor_id::player;

/// A world with no minds in it: the test sets the intents.
struct arena {
    arena(const std::vector<std::string_view>& rows, vec2 player_at,
          const level::stats& stats = level::player_stats())
        : bodies(world::empty_state(level::level_of(map_from_rows(rows)), 1)) {
        bodies.add({"player", player_at, 0, stats, {.faction = level::faction_id::player}});
    }

    world::actor_id add(vec2 at, float facing = 0, const level::stats& stats = {},
                        const level::character& character = {}) {
        return bodies.add({"npc", at, facing, stats, character});
    }

    void step(int ticks = 1) {
        for (int done = 0; done < ticks; ++done) {
            bodies.begin_step();
            bodies.finish_step();
            seen.insert(seen.end(), state().events.begin(), state().events.end());
        }
    }

    void act(world::actor_id who, world::action act, vec2 aim = {}) {
        wish(who).act = act;
        wish(who).aim = aim;
    }

    std::ptrdiff_t count(world::event_kind kind) const {
        return std::count_if(seen.begin(), seen.end(),
                             [&](const world::event& each) { return each.kind == kind; });
    }

    const world::state& state() const { return bodies.current(); }
    const world::actor& operator[](world::actor_id who) const { return state()[who]; }
    world::intent& wish(world::actor_id who) { return bodies.intent_of(who); }

    world::world bodies;
    std::vector<world::event> seen;
};

} // namespace vigil::tests
