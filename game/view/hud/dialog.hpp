#pragma once

#include "game/view/hud/widgets.hpp"
#include "game/view/input/controls.hpp"

#include <string>
#include <vector>

namespace vigil::view {

/// The pause, win and lose screens: a title over a column of buttons.
struct dialog {
    struct button {
        std::string label;
        /// A key that does the same, or empty.
        std::string key;
    };

    std::string title;
    colour paint = palette::text;
    std::string text;
    /// Values over their names, in a row.
    std::vector<std::pair<std::string, std::string>> figures;
    std::vector<button> buttons;
    std::size_t chosen = 0;
    /// Listed beside the buttons.
    std::vector<hint> controls;
};

/// Dims `area` and draws the dialog in its middle. `shown` fades it in from 0 to 1. Returns where the buttons
/// are.
std::vector<box> draw_dialog(widgets kit, const dialog& content, const box& area, float shown);

} // namespace vigil::view
