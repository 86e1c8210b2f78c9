#pragma once

#include <SFML/Graphics/Texture.hpp>

namespace vigil::view {

/// The floor's pattern repeats after this many tiles each way.
inline constexpr int flagstone_period = 8;

/// Paints the floor's pattern in pale greys, for the lighting to tint.
sf::Texture make_flagstones(int pixels_per_tile);

} // namespace vigil::view
