#pragma once

#include "game/tools/level_editor/workbench.hpp"

namespace vigil::tools {

/// The form of the level as a whole: its name, size and factions, and a list of all that is in it.
void draw_level_form(level_workbench& bench, level_edit& change);

} // namespace vigil::tools
