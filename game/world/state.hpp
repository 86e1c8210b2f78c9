#pragma once

#include "game/level/looks.hpp"
#include "game/level/stats.hpp"
#include "game/nav/grid.hpp"
#include "game/world/actor.hpp"
#include "game/world/events.hpp"
#include "game/world/things.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vigil::world {

enum class outcome : std::uint8_t { playing, won, lost };

struct state;

bool bears_grudge(const state& current, actor_id who, actor_id against);

/// Everything in the world that changes, as plain data. The physics can be built again from it.
struct state {
    /// How many steps have been taken.
    tick now = 0;
    outcome result = outcome::playing;
    /// The tiles, with the doors and crates as they stand.
    nav::grid grid;

    /// The player, then the level's NPCs in order, then those spawned. The next five lists run beside it.
    std::vector<actor> actors;
    std::vector<intent> intents;
    std::vector<level::stats> stats;
    std::vector<std::string> names;
    std::vector<spoken_line> lines;
    std::vector<level::appearance> looks;

    level::faction_table factions;
    /// Sorted.
    std::vector<grudge> grudges;

    /// In reading order of the map, like the lists below.
    std::vector<door> doors;
    std::vector<crate> crates;
    std::vector<pickup> objectives;
    std::vector<pickup> ammunition;
    std::vector<alarm_panel> panels;
    std::vector<vec2> exits;

    std::vector<projectile> projectiles;
    std::vector<stall> stalls;
    /// The dead, in the order in which they fell.
    std::vector<actor_id> fallen;
    alarm_call alarm;

    /// What the last step let be heard, for the senses of the next.
    std::vector<noise> noises;
    /// Those made so far in this step.
    std::vector<noise> coming_noises;
    /// What happened in the last step.
    std::vector<event> events;

    /// Sandbox switches. The senses leave an invisible player unseen and unheard.
    bool invulnerable = false;
    bool invisible = false;

    std::uint64_t seed = 0;

    const actor& player() const { return actors.front(); }
    const actor& operator[](actor_id who) const { return actors[index_of(who)]; }
    actor& operator[](actor_id who) { return actors[index_of(who)]; }
    const level::stats& stats_of(actor_id who) const { return stats[index_of(who)]; }
    const std::string& name_of(actor_id who) const { return names[index_of(who)]; }

    /// Whether `who` would fight `other`: their factions are enemies, or `other` has attacked it on purpose.
    bool is_enemy(actor_id who, actor_id other) const {
        const actor& own = (*this)[who];
        return factions.are_enemies(own.faction, (*this)[other].faction) ||
               (own.has_grudge && bears_grudge(*this, who, other));
    }
    /// Of one faction, and neither has attacked the other. Everybody is their own ally.
    bool is_ally(actor_id who, actor_id other) const {
        return (*this)[who].faction == (*this)[other].faction && !is_enemy(who, other) &&
               !is_enemy(other, who);
    }
};

std::size_t objectives_left(const state& current);

/// The objective nearest to the player, or with all of them taken the nearest exit.
std::optional<vec2> next_goal(const state& current);

/// Null when the tile at that point is no door.
const door* door_at(const state& current, vec2 point);

/// The nearest stall that the player can buy from, or null.
const stall* stall_in_reach(const state& current);

/// Whether the actor is free, and has the means and is in the place for the action.
bool can_start(const state& current, actor_id who, action act);

/// Whom the player's `strike` would take down now, or nobody.
actor_id takedown_target(const state& current);

/// What `action::use` would work.
struct usable {
    enum class kind : std::uint8_t { nothing, door, panel, stall };
    kind what = kind::nothing;
    /// In the state's list of that kind.
    std::size_t index = 0;
    vec2 position;
};

usable find_usable(const state& current, actor_id who);

/// How far from its centre an actor can work a door, panel or ammunition box.
inline constexpr float reach = 1.4F;
/// How far apart the player and a seller can trade: across a counter.
inline constexpr float trade_reach = 2.6F;

} // namespace vigil::world
