#pragma once

#include "game/tools/inspection/inspection.hpp"

namespace vigil::tools {

/// Moves to the next slower (-1) or faster (1) speed.
void shift_speed(match::session& session, int direction);

/// One row: pause, step, speed, the clock, a bar over the whole history, and whether this is the past.
void draw_transport(inspection& inspected);

} // namespace vigil::tools
