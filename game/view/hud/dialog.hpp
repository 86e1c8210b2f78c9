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
        /// That of a setting, which left and right change.
        std::string value;
    };

    std::string title;
    colour paint = palette::text;
    std::string text;
    /// Values over their names, in a row.
    std::vector<std::pair<std::string, std::string>> figures;
    /// A rank's letter and name, in a medal beside the title.
    std::pair<std::string, std::string> medal;
    /// Lines under the figures.
    std::vector<std::pair<std::string, colour>> remarks;
    std::vector<button> buttons;
    std::size_t chosen = 0;
    /// Listed beside the buttons.
    std::vector<hint> controls;
};

/// How far from the right end of its button the middle of a value is.
inline constexpr float dialog_value_inset = 60;

/// Dims `area` and draws the dialog in its middle. `shown` fades it in from 0 to 1. Returns where the buttons
/// are.
std::vector<box> draw_dialog(widgets kit, const dialog& content, const box& area, float shown);

} // namespace vigil::view
