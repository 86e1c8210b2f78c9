#pragma once

#include "game/level/map.hpp"
#include "game/view/draw/box.hpp"

#include <SFML/Graphics/Texture.hpp>

namespace vigil::view {

/// The first five are floors. Coping tops a wall, and slates roof what walls enclose.
enum class material : std::uint8_t { flagstones, cobbles, planks, marble, grass, coping, slates };

/// Paints every material on one sheet, in pale colours for the lighting to tint.
sf::Texture paint_materials(int texels_per_tile);

/// The part of that sheet for one tile of a map.
box patch_of(material kind, level::cell at, int texels_per_tile);

} // namespace vigil::view
