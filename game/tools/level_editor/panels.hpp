#pragma once

#include "game/tools/level_editor/properties.hpp"
#include "game/view/draw/box.hpp"

namespace vigil::tools {

/// What a button or a key asks of the editor as a whole.
enum class editor_command { none, new_level, save, play, fit, look_at_selected };

/// The bar, the tool list, the inspector and the problem list round the map.
class editor_panels {
public:
    /// `notice` replaces the tool's hint, and `pointer` is in tiles.
    editor_command draw(level_workbench& bench, std::string_view notice, std::optional<vec2> pointer);

    /// The pixels that are left for the map while there are no problems to list.
    static view::box map_area(vec2 window_size);

private:
    level_inspector inspector_;
};

} // namespace vigil::tools
