#pragma once

#include "game/view/draw/canvas.hpp"
#include "game/view/draw/label_layout.hpp"
#include "game/view/terrain/floors.hpp"

namespace vigil::view {

/// What a window draws with. It has one, and lends it to the match view, the editor and the debugger.
struct painter {
    canvas shapes;
    floor_painter floors;
    room_survey rooms;
    label_layout labels;

    /// Clears the target and draws the floor at once. Leaves `shapes` in tiles, and all labels' places free.
    void begin_map(sf::RenderTarget& target, const level::definition& level, const lighting& light,
                   const camera& view, float seconds);
    /// Draws walls and low cover over what has been put on the floor since `begin_map`.
    void raise_walls(sf::RenderTarget& target, const level::tile_map& map, const camera& view, float seconds);

    /// Totals over its life.
    triangle_list::totals drawn() const;
};

} // namespace vigil::view
