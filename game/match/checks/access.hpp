#pragma once

#include "game/level/definition.hpp"
#include "game/nav/grid.hpp"

namespace vigil::match {

level::key_set keys_of(const level::definition& level, const level::character& carrier);

/// Who can get where, once the player has found every key and worked every switch that can be reached. A
/// level's own director is trusted to open any door that has a name.
class access {
public:
    access(const level::definition& level, nav::grid map);

    bool player_reaches(vec2 goal) const;
    bool npc_reaches(const level::npc_placement& npc, vec2 goal) const;
    /// False if it is for another faction, or is off with nothing to turn it on. A level's own director is
    /// trusted to change either.
    bool may_be_had(level::thing_id thing) const;
    /// The first door that stops a walk through one region. `walker` is null for the player.
    level::thing_id lock_between(vec2 start, vec2 goal, const level::npc_placement* walker) const;

private:
    /// Each returns whether the player gets to it, and then counts what that gains.
    bool try_thing(level::thing_id thing);
    bool try_carrier(const level::npc_placement& npc);

    const level::definition& level_;
    nav::grid map_;
    level::key_set keys_;
};

} // namespace vigil::match
