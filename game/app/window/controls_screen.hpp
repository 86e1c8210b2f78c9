#pragma once

#include "game/view/hud/widgets.hpp"
#include "game/view/input/player_controls.hpp"

#include <vector>

namespace vigil::app {

/// Where the user's controls are kept.
std::filesystem::path controls_file();

/// Lists each action with its key and its button, and binds the chosen one to whatever is pressed next.
class controls_screen {
public:
    explicit controls_screen(view::player_controls& hands) : hands_(hands) {}

    /// Returns false when the user leaves. Each change is saved, which may throw.
    bool handle(const platform::event& event);
    void draw(view::widgets kit, const view::box& area);

private:
    void draw_row(const view::widgets& kit, std::size_t row) const;

    view::player_controls& hands_;
    /// The actions, then Defaults and Done.
    std::vector<view::box> rows_;
    std::size_t chosen_ = 0;
    bool listening_ = false;
};

} // namespace vigil::app
