#pragma once

#include "game/level/things.hpp"
#include "game/view/draw/canvas.hpp"

// The things of a heist, each about one tile across. The canvas is in tiles; `seconds` animates them.
namespace vigil::view {

/// A block with a top, a front and a shadow. Returns its top.
box draw_block(canvas& onto, const box& foot, float height, colour paint);

/// `openness` runs from 0 to 1.
void draw_door(canvas& onto, vec2 at, bool crossed_sideways, float openness, colour wood);
void draw_crate(canvas& onto, vec2 at, colour wood);
void draw_pedestal(canvas& onto, vec2 at);
/// The objective itself. `size` is its width.
void draw_gem(canvas& onto, vec2 at, float size, colour paint = palette::objective);
void draw_objective(canvas& onto, vec2 at, float seconds, colour paint);
void draw_exit(canvas& onto, vec2 at, bool open, float seconds);

enum class panel_state { ready, ringing, disabled };
void draw_alarm_panel(canvas& onto, vec2 at, panel_state state, float seconds);

void draw_ammunition(canvas& onto, vec2 at);
/// These are centred on `at`, and `size` tall.
void draw_round(canvas& onto, vec2 at, float size, colour paint = palette::objective);
void draw_stone(canvas& onto, vec2 at, float size);
void draw_flashbang(canvas& onto, vec2 at, float size);
void draw_padlock(canvas& onto, vec2 at, float size, colour paint);
void draw_key(canvas& onto, vec2 at, float size, colour paint);

/// A key and its locks have one colour. A lock that no key fits is grey.
colour colour_of_key(level::key_set key);

} // namespace vigil::view
