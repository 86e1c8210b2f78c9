#pragma once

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

constexpr bool is_travel(level::step_kind kind) {
    return kind == level::step_kind::walk || kind == level::step_kind::run || kind == level::step_kind::sneak;
}

json::value script_json(const script& steps);

/// What a level offers a hunt, worked out once.
struct hunting_ground {
    explicit hunting_ground(const scenario& hunted);

    /// On the map, and in halves of tiles so that a script reads well.
    vec2 tidied(vec2 point) const;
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
    /// Where the things are, with a list for each type, since one panel matters as much as twenty doors.
    std::vector<std::vector<vec2>> things;
};

} // namespace vigil::testing
