#pragma once

#include "game/level/definition.hpp"
#include "game/view/draw/canvas.hpp"

#include <algorithm>

namespace vigil::view {

enum class occupant : std::uint8_t { none, living, dead };

/// How one thing stands at one moment.
struct thing_picture {
    const level::thing_spec& spec;
    vec2 at;
    /// From 0 to 1, as it turns on or swings open.
    float on = 1;
    bool locked = false;
    /// Of a door.
    bool crossed_sideways = false;
    /// Of an alarm panel.
    bool ringing = false;
    /// Of an exit, while objectives are left.
    bool barred = false;
    /// Who is at work on it, or hidden in it.
    view::occupant occupant = occupant::none;
    float seconds = 0;
};

thing_picture starting_picture(const level::definition& level, level::thing_id which, float seconds);

/// Visits those that the level places in an area, from the top down.
template <class Visit>
void for_each_thing_in(const level::thing_table& things, const box& area, Visit visit) {
    const level::cell first = level::cell_at(area.low);
    const level::cell last = level::cell_at(area.high);
    for (int y = first.y; y <= last.y; ++y) {
        std::ranges::for_each(things.in_row({first.x, y}, last.x), visit);
    }
}

/// The canvas is in tiles.
void draw_thing(canvas& onto, const thing_picture& shown);

} // namespace vigil::view
