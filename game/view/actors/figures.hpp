#pragma once

#include "game/level/npc_type.hpp"
#include "game/view/draw/canvas.hpp"

#include <optional>

namespace vigil::view {

/// How one actor stands at one moment.
struct figure {
    /// Empty for the player.
    std::optional<level::look> look;
    vec2 at;
    /// A unit vector.
    vec2 facing{1, 0};
    /// Tiles per second. It sets the walk cycle's direction, length and pace.
    vec2 velocity;
    /// Drives the walk cycle; give each actor its own offset.
    float seconds = 0;
    /// The weapon arm: -1 is drawn back, 0 at rest and 1 followed through.
    float swing = 0;
    /// The gun is up, from 0 to 1.
    float aim = 0;
    /// Whitens it after a hit, from 0 to 1.
    float flash = 0;
    /// From 0, standing, to 1, lying dead.
    float fall = 0;
    bool crouched = false;
    bool shadowed = false;
    float opacity = 1;
    /// Leaves out the shadow, feet and hands, which a throng would hide.
    bool plain = false;
};

/// The colour that a figure mostly is.
colour uniform_of(std::optional<level::look> look);

/// Seen from above, in tiles. From far away it is a dot.
void draw_figure(canvas& onto, const figure& shown);

} // namespace vigil::view
