#pragma once

#include "game/view/actors/scene.hpp"
#include "game/view/input/controls.hpp"
#include "game/view/painter.hpp"

#include <string>

namespace vigil::view {

struct hud_options {
    /// The part of the window to keep within.
    box area;
    float scale = 1;
    /// For the hints.
    const controls* bound = nullptr;
    /// Leaves out the caption and the controls, for when the overlay needs the room.
    bool compact = false;
    /// A dialog is up, and nothing is to be written under it.
    bool hidden = false;
    bool muted = false;
    /// One has just been passed.
    bool at_checkpoint = false;
    /// Somebody has touched the controls.
    bool person_plays = false;
    /// Who is playing, if not the person at the controls.
    std::string_view driver;
    /// Why the last button did nothing.
    std::string_view lack;
};

/// The director's, or else what the objectives and exits ask for.
std::string goal_text(const world::state& world);

/// How much of the caption shows, from 0 to 1. The level's own makes way for a fight, unless it is a lesson
/// that is being watched. The director's is news, and is only cut short.
float caption_share(const scene& shown, bool person_plays);

/// Takes the places of the HUD's panels, so that labels drawn before it keep clear of them.
void reserve_hud(painter& with, const scene& shown, const hud_options& options);

/// The goal, the caption, the guards' mood, the player's health and kit, and the controls.
void draw_hud(painter& with, const scene& shown, const hud_options& options);

/// Reddens the edges of the window after a hit, and whitens all of it while the player is blinded.
void draw_senses(canvas& onto, const scene& shown, vec2 window_size);

/// A passing message, such as where a file was saved.
void draw_notice(canvas& onto, std::string_view text, const hud_options& options, float opacity);

} // namespace vigil::view
