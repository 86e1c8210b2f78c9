#pragma once

#include "game/npc/entities.hpp"
#include "game/world/state.hpp"

#include <vigil/ai/tree.hpp>
#include <vigil/json/shape.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

// An expectation as loaded: every name in it is resolved. docs/testing.md gives the meanings.
namespace vigil::testing {

constexpr bool contains(json::range range, double value) {
    // Positions and speeds are floats, so a value that was meant to equal a limit may miss it by a hair.
    constexpr double allowance = 1e-5;
    return value >= range.least - allowance && value <= range.most + allowance;
}

struct area {
    vec2 least;
    vec2 most;

    float distance_to(vec2 point) const {
        return distance(point, {std::clamp(point.x, least.x, most.x), std::clamp(point.y, least.y, most.y)});
    }
    bool contains(vec2 point) const { return distance_to(point) == 0; }
};

/// The level's director, as `npc::system` knows it. It has a tree and no body.
inline constexpr auto director =
    static_cast<world::actor_id>(npc::entity_of(npc::entity_kind::director, 0).id);

/// Some of a level's actors and some of those who are spawned as it is played, or else the director alone.
struct actor_set {
    /// Sorted.
    std::vector<world::actor_id> placed;
    bool takes_spawned = false;
    /// What a spawned NPC must have: one of these names, unless there are none, and these places in the
    /// level's lists.
    std::vector<std::string> names;
    std::optional<std::uint32_t> squad;
    std::optional<std::uint32_t> type;
    std::optional<std::uint32_t> faction;

    bool is_director() const { return !placed.empty() && placed.front() == director; }
};

/// An actor, or else a fixed point.
struct target {
    world::actor_id actor = world::actor_id::nobody;
    vec2 point;

    vec2 position(const world::state& now) const {
        return actor == world::actor_id::nobody ? point : now[actor].position;
    }
};

/// One of the things that a field of an event may be. Exactly one member is set.
struct field_pattern {
    std::optional<std::string> equal;
    std::optional<std::string> containing;
    std::optional<json::range> amount;
    std::optional<world::actor_id> actor;
    /// The name of an actor who is spawned later.
    std::optional<std::string> newcomer;
    std::optional<area> place;
    std::optional<std::string> thing;
};

/// What a clause's `node` and `when` stand for in one tree, which may have neither.
struct tree_terms {
    ai::tree tree;
    std::vector<ai::node_id> nodes;
    std::optional<ai::formula> when;
};

enum class node_change_kind : std::uint8_t { success, failure, aborted, started };

/// What an actor does or is. All that is set must be true on one tick.
struct clause {
    /// Nothing stands for whoever the expectation is being judged for.
    std::optional<actor_set> who;

    std::optional<world::event_kind> event;
    /// For each field that is tested, its alternatives.
    std::vector<std::vector<field_pattern>> with;
    /// For a failure's report: the words that were read as others.
    std::vector<std::string> remarks;

    bool has_node = false;
    std::optional<node_change_kind> result;
    std::optional<std::string> holds;
    bool has_when = false;
    /// One for each tree that the actors can run.
    std::vector<tree_terms> terms;

    std::optional<area> inside;
    std::optional<area> outside;
    std::optional<float> within;
    std::optional<float> beyond;
    target of{world::actor_id::player};
    std::optional<float> heading;
    std::optional<target> facing;
    std::optional<json::range> speed;
    std::optional<json::range> health;

    /// Whether it is over in an instant.
    bool is_momentary() const { return event || result; }
    bool needs_body() const {
        return inside || outside || within || beyond || heading || facing || speed || health;
    }
    /// Whether it asks for more than its event or, lacking one, its node.
    bool has_conditions() const { return (event && has_node) || holds || has_when || needs_body(); }
};

struct expectation {
    /// Its place in the file, and then as the file has it, on one line and without its note.
    std::string written;
    std::string note;
    /// The file's `expect[index]`.
    json::value given;
    std::size_t index = 0;

    /// Why it proves nothing, whatever happens: a misspelt value, say. Any of these fails it.
    std::vector<std::string> flaws;

    actor_set who;
    bool each = false;

    /// One clause, the steps of an order, or nothing for an outcome.
    std::vector<clause> steps;
    bool is_order = false;
    std::optional<world::outcome> outcome;

    world::tick after = 0;
    world::tick by = world::last_tick;
    std::optional<clause> since;
    std::optional<clause> until;
    std::optional<clause> during;

    bool always = false;
    /// `never` is a count of 0.
    std::optional<json::range> count;
    std::optional<json::range> apart;
    std::optional<json::range> lasting;
    std::optional<json::range> at_once;
    std::optional<json::range> distinct;
    std::optional<json::range> angle;
    std::optional<json::range> rate;

    bool passes_on_nothing() const { return count && contains(*count, 0); }
};

} // namespace vigil::testing
