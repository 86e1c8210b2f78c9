#pragma once

#include "game/level/definition.hpp"

#include <optional>

namespace vigil::tools {

/// Something in a level that can be selected, moved and changed.
struct level_part {
    enum class kind {
        level,
        player,
        npc,
        waypoint,
        /// A character of the map that stands for a thing or a place.
        tile,
        /// One of the level's `things`.
        thing,
        area,
        director
    };

    kind is = kind::level;
    std::size_t npc = 0;
    std::size_t stop = 0;
    level::cell at;
    /// Of a thing or an area, in the level's list of them.
    std::size_t item = 0;

    static level_part the_player() { return {kind::player}; }
    static level_part of_npc(std::size_t npc) { return {kind::npc, npc}; }
    static level_part of_waypoint(std::size_t npc, std::size_t stop) { return {kind::waypoint, npc, stop}; }
    static level_part of_tile(level::cell at) { return {kind::tile, 0, 0, at}; }
    static level_part of_thing(std::size_t item) { return {.is = kind::thing, .item = item}; }
    static level_part of_area(std::size_t item) { return {.is = kind::area, .item = item}; }
    static level_part the_director() { return {kind::director}; }

    bool has_npc() const { return is == kind::npc || is == kind::waypoint; }

    friend bool operator==(const level_part&, const level_part&) = default;
};

const level::place* place_at(const level::definition& level, level::cell at);

/// How many the level's `things` has.
std::size_t listed_count(const level::definition& level);
level::thing_id listed_thing(const level::definition& level, std::size_t item);

bool exists(const level::definition& level, const level_part& part);
/// Nothing for the level itself, and for a position that could not be read.
std::optional<vec2> position_of(const level::definition& level, const level_part& part);
/// Radians. Nothing for what faces no way.
std::optional<float> heading_of(const level::definition& level, const level_part& part);

/// What a click at a point means; the level itself where there is nothing. Actors come first, then the
/// waypoints of the `selected` NPC, then the others', then things, the map, and the edges of areas.
level_part part_at(const level::definition& level, vec2 point, const level_part& selected);

/// What a problem of the level is about.
level_part part_named_by(const json::diagnostic& problem);

} // namespace vigil::tools
