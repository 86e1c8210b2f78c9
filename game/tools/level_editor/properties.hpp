#pragma once

#include "game/tools/level_editor/workbench.hpp"

namespace vigil::tools {

/// The form for whatever is selected, or for the level when nothing is. It draws into the present panel.
class level_inspector {
public:
    void draw(level_workbench& bench);

private:
    /// What the form was last drawn for. A click in the map can change the selection while a field still
    /// holds typing, which belongs to this part.
    level_part shown_;
    std::string stat_filter_;
};

} // namespace vigil::tools
