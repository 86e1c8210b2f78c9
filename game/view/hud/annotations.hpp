#pragma once

#include "game/level/definition.hpp"
#include "game/view/painter.hpp"

#include <functional>

// What a level's author needs to see and its player does not, for the editor and the overlay. The canvas is
// in tiles.
namespace vigil::view {

box bounds_of(const level::area& marked);

void draw_areas(painter& with, const camera& view, const level::definition& level);

/// An arrow from each thing to those that it works.
void draw_links(painter& with, const camera& view, const level::definition& level);

/// Under each listed thing that there is room for. `state_of` adds a few words.
void draw_thing_names(painter& with, const camera& view, const level::definition& level,
                      const std::function<std::string(level::thing_id)>& state_of = {});

} // namespace vigil::view
