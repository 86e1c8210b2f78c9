#pragma once

#include "game/level/npc_type.hpp"
#include "game/view/draw/canvas.hpp"

#include <optional>

namespace vigil::view {

enum class posture : std::uint8_t { standing, seated, asleep };

/// How one actor stands at one moment.
struct figure {
    /// Empty for the player.
    std::optional<level::look> look;
    colour coat = palette::player;
    float scale = 1;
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
    view::posture posture = posture::standing;
    bool blocking = false;
    bool crouched = false;
    bool shadowed = false;
    float opacity = 1;
    /// Leaves out the shadow, feet and hands, which a throng would hide.
    bool plain = false;
};

colour colour_of(level::faction_id faction);

/// With its look, coat and scale set.
figure npc_figure(const level::appearance& looks, level::faction_id faction);

/// Seen from above, in tiles. From far away it is a dot.
void draw_figure(canvas& onto, const figure& shown);

/// Under a figure's feet. That of one who is `hostile` to the player has a point.
void draw_faction_ring(canvas& onto, const figure& shown, level::faction_id faction, bool hostile);

} // namespace vigil::view
