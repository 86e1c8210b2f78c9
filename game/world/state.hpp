#pragma once

#include "game/level/definition.hpp"
#include "game/nav/grid.hpp"
#include "game/world/actor.hpp"
#include "game/world/events.hpp"
#include "game/world/things.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace vigil::world {

enum class outcome : std::uint8_t { playing, won, lost };

/// What the director tells the player.
struct narration {
    /// Empty leaves it to the objectives and exits.
    std::string goal;
    std::string caption;
    tick caption_set = 0;
    /// Why the match was won or lost, if the director said.
    std::string ending;
};

/// How hard the player has it. Each is a factor.
struct handicap {
    float damage_taken = 1;
    float noticed = 1;
};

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

    /// What never changes about the things. `things` runs beside its `placed`.
    std::shared_ptr<const level::thing_table> catalogue;
    std::vector<thing> things;
    /// These three are sorted.
    std::vector<crate> crates;
    std::vector<closing_door> closing;
    std::vector<lit_tile> lit;
    /// How often a reserved thing has been given up.
    std::uint32_t things_freed = 0;
    std::vector<level::area> areas;
    std::vector<level::place> places;
    /// The body that the player has hold of.
    actor_id dragged = actor_id::nobody;

    /// By actor, and the latest last.
    std::vector<stat_override> overrides;
    std::uint32_t overrides_made = 0;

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

    narration told;
    vigil::world::handicap handicap;

    /// Sandbox switches. The senses leave an invisible player unseen and unheard.
    bool invulnerable = false;
    bool invisible = false;

    std::uint64_t seed = 0;

    const actor& player() const { return actors.front(); }
    const actor& operator[](actor_id who) const { return actors[index_of(who)]; }
    actor& operator[](actor_id who) { return actors[index_of(who)]; }
    const level::stats& stats_of(actor_id who) const { return stats[index_of(who)]; }
    const std::string& name_of(actor_id who) const { return names[index_of(who)]; }

    const thing& operator[](thing_id which) const { return things[index_of(which)]; }
    thing& operator[](thing_id which) { return things[index_of(which)]; }
    const level::thing_spec& spec_of(thing_id which) const { return catalogue->spec_of(which); }
    std::span<const thing_id> things_that(mechanism acts_as) const { return catalogue->that(acts_as); }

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

inline void keep_nearer(std::optional<vec2>& nearest, vec2 candidate, vec2 to) {
    if (!nearest || distance_squared(candidate, to) < distance_squared(*nearest, to)) {
        nearest = candidate;
    }
}

std::size_t objectives_left(const state& current);

/// The objective nearest to the player, or with all of them taken the nearest exit.
std::optional<vec2> next_goal(const state& current);

/// An exit whose key the player lacks, when no other will do; or none.
thing_id locked_exit(const state& current);

/// Where the nearest key to a lock lies, or whoever carries it is.
std::optional<vec2> key_to(const state& current, thing_id lock);

/// Whether the player stands on an exit that is on.
bool player_at_exit(const state& current);

/// `thing_id::none` when the tile at that point is no door.
thing_id door_at(const state& current, vec2 point);

/// Whether it is on shadow that no lamp lights.
bool in_shadow(const state& current, vec2 point);

/// Whether an NPC takes it that a thing is on. It knows what its own side and neutrals have done.
bool expects_on(const state& current, actor_id who, thing_id which);
/// False for a door left open, a lamp put out, a pickup taken, a panel cut or a crate pushed away.
bool is_as_expected(const state& current, thing_id which, bool on);
/// Whether the actor could make it so again, once in reach.
bool can_put_right(const state& current, actor_id who, thing_id which);

/// Whether it is unlocked, or the actor carries its key.
bool has_key_for(const state& current, actor_id who, thing_id which);
/// Whether the actor is near enough to work it, with no wall between.
bool in_reach(const state& current, actor_id who, thing_id which);
bool holds_ammunition(const state& current, thing_id which);

/// The body that `action::drag` would take hold of, or nobody.
actor_id body_in_reach(const state& current);

/// The nearest stall that the player can buy from, or null.
const stall* stall_in_reach(const state& current);

/// Whether the actor is free, and has the means and is in the place for the action.
bool can_start(const state& current, actor_id who, action act);

/// Whom the player's `strike` would take down now, or nobody.
actor_id takedown_target(const state& current);

/// What `action::use` would work: a thing, a stall or nothing.
struct usable {
    thing_id thing = thing_id::none;
    bool is_stall = false;
    vec2 position;

    explicit operator bool() const { return is_stall || thing != thing_id::none; }
};

usable find_usable(const state& current, actor_id who);

/// How far from its centre an actor can work a thing.
inline constexpr float reach = 1.4F;
/// How near the player must come to take a pickup, search a body or leave by an exit.
inline constexpr float pickup_reach = 0.65F;
/// How far apart the player and a seller can trade: across a counter.
inline constexpr float trade_reach = 2.6F;

} // namespace vigil::world
