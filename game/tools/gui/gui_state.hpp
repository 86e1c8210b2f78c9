#pragma once

#include "game/tools/gui/fonts.hpp"

#include <map>
#include <string>

namespace vigil::tools {

/// What the widgets keep beside ImGui's own context.
struct gui_state {
    struct typing {
        std::string text;
        /// The value may change by itself meanwhile, which is no edit.
        std::string at_first;
        int frame = 0;
    };

    /// That of the current ImGui context.
    static gui_state& current();

    font_atlas fonts;
    /// By the id of its field.
    std::map<unsigned, typing> being_typed;
};

} // namespace vigil::tools
