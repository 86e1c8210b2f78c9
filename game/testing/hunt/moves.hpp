#pragma once

#include "game/nav/route_finder.hpp"
#include "game/testing/hunt/dice.hpp"
#include "game/testing/scenario/scenario.hpp"

#include <array>
#include <bitset>

// The whole moves with which a hunt plays. They are the steps of a level's script.
namespace vigil::testing {

using script = std::vector<level::script_step>;

struct move_declaration {
    /// As a script writes it.
    std::string_view name;
    level::step_kind kind;
    /// How often it is tried.
    double weight;
};

inline constexpr std::array<move_declaration, 13> move_declarations{{
    {"walk", level::step_kind::walk, 3},
    {"run", level::step_kind::run, 5},
    {"sneak", level::step_kind::sneak, 3},
    {"wait", level::step_kind::wait, 2},
    {"crouch", level::step_kind::crouch, 1},
    {"attack", level::step_kind::attack, 4},
    {"shoot", level::step_kind::shoot, 1.5},
    {"throw", level::step_kind::throw_stone, 1.5},
    {"flashbang", level::step_kind::flashbang, 1},
    {"use", level::step_kind::use, 1},
    {"drag", level::step_kind::drag, 3},
    {"drop", level::step_kind::drop, 2},
    {"reload", level::step_kind::reload, 1},
}};

/// By `move_declarations`.
using move_set = std::bitset<move_declarations.size()>;

/// Throws `std::invalid_argument` for a name that is no move's.
move_set moves_named(const std::vector<std::string>& names);

constexpr bool is_standing(level::step_kind kind) {
    return kind == level::step_kind::wait || kind == level::step_kind::crouch;
}

json::value script_json(const script& steps);

/// What a level offers a hunt, worked out once.
struct hunting_ground {
    explicit hunting_ground(const scenario& hunted);

    /// The nearest point to one, in halves of tiles, that a script may send the player to.
    vec2 standing_place(vec2 point) const;

    const nav::terrain* land;
    /// The tiles that the player could come to, and the same by `nav::cell`.
    std::vector<vec2> floor;
    std::vector<bool> is_floor;
    /// Those of them with something on or beside them, such as a door or low cover.
    std::vector<vec2> landmarks;
    /// Those that the expectations speak of.
    std::vector<vec2> named;
};

/// Makes up a player's moves, one after another.
class move_picker {
public:
    /// One that `is_blind` takes no notice of what is in the level, and picks any move to any tile.
    move_picker(const hunting_ground& ground, move_set allowed, bool is_blind, std::uint64_t seed);

    /// Nothing when no allowed move makes sense. With `hold_still` it prefers to stand.
    std::optional<level::script_step> next(const world::state& now, bool hold_still);

private:
    /// What it walks towards, over several moves.
    enum class aim : std::uint8_t {
        goal,
        anywhere,
        nearby,
        landmark,
        named,
        npc,
        behind_npc,
        between_npcs,
        crate
    };

    bool makes_sense(level::step_kind kind, const world::state& now) const;
    void take_new_aim(const world::state& now);
    vec2 destination(const world::state& now) const;
    vec2 next_leg(const world::state& now);
    vec2 target_for(level::step_kind kind, const world::state& now);
    vec2 point_near(vec2 centre, float range);
    /// The nearer ones are likelier.
    world::actor_id pick_npc(const world::state& now, world::actor_id besides = world::actor_id::nobody);

    const hunting_ground* ground_;
    move_set allowed_;
    bool is_blind_;
    dice dice_;
    nav::route_finder routes_;

    /// A move that it makes far more often than others do, since many faults need one thing done again and
    /// again.
    level::step_kind habit_;
    std::optional<aim> aim_;
    level::step_kind gait_ = level::step_kind::walk;
    vec2 place_;
    std::array<world::actor_id, 2> npcs_{};
};

} // namespace vigil::testing
