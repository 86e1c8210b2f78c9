#pragma once

#include "game/view/draw/canvas.hpp"

// The things that stand in a level, each about one tile across. The canvas is in tiles; `seconds` animates
// them.
namespace vigil::view {

/// `openness` runs from 0 to 1.
void draw_door(canvas& onto, vec2 at, bool crossed_sideways, float openness);
void draw_crate(canvas& onto, vec2 at);
void draw_pedestal(canvas& onto, vec2 at);
/// The objective itself. `size` is its width.
void draw_gem(canvas& onto, vec2 at, float size, colour paint = palette::objective);
void draw_objective(canvas& onto, vec2 at, float seconds);
/// It is `open` once the player holds every objective.
void draw_exit(canvas& onto, vec2 at, bool open, float seconds);

enum class panel_state { ready, ringing, disabled };
void draw_alarm_panel(canvas& onto, vec2 at, panel_state state, float seconds);

void draw_ammunition(canvas& onto, vec2 at);
/// These three are centred on `at`, and `size` tall.
void draw_round(canvas& onto, vec2 at, float size, colour paint = palette::objective);
void draw_stone(canvas& onto, vec2 at, float size);
void draw_flashbang(canvas& onto, vec2 at, float size);

} // namespace vigil::view
