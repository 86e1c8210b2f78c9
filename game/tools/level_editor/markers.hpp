#pragma once

#include "game/tools/level_editor/workbench.hpp"
#include "game/view/painter.hpp"

namespace vigil::tools {

/// Draws what only the editor shows over a level: the grid, letters, routes, names, problems and the pointer.
class level_markers {
public:
    /// `area` is the pixels that the panels leave free, and `pointer` is in tiles.
    void draw(view::painter& with, const view::camera& camera, const view::box& area,
              const level_workbench& bench, std::optional<vec2> pointer);

private:
    void find_walk(const level_draft& draft, std::size_t npc);

    /// The way that the selected NPC would really walk, and what it was found for.
    std::vector<vec2> walk_;
    std::pair<std::uint64_t, std::size_t> walk_for_;
};

} // namespace vigil::tools
