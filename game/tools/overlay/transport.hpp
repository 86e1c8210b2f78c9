#pragma once

#include "game/match/session.hpp"

#include <vigil/ai/debug_focus.hpp>

namespace vigil::tools {

/// Moves to the next slower (-1) or faster (1) speed.
void shift_speed(match::session& session, int direction);

/// Drops what came after now, and plays on.
void take_control(match::session& session);

/// One row: pause, step, speed, the clock, a bar over the whole history, and whether this is the past.
void draw_transport(ai::debug_focus& focus, match::session& session);

} // namespace vigil::tools
