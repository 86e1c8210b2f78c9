#pragma once

#include "game/app/window/play_screen.hpp"
#include "game/view/hud/level_menu.hpp"

#include <vigil/ui/context.hpp>

namespace vigil::app {

/// The level menu, with the levels as they are on disk when it opens.
class menu_screen {
public:
    menu_screen(const std::filesystem::path& current, stage& shared);

    enum class result { stay, back, open, mute };
    result handle(const platform::event& event);
    /// Its file is empty for a new level.
    const view::level_card& chosen() const { return menu_.cards()[menu_.chosen()]; }

    /// Lists the cards among the `panels`' widgets, by their files' names.
    void draw(sf::RenderTarget& target, float clock, ui::context& panels);

private:
    stage& stage_;
    view::level_menu menu_;
};

} // namespace vigil::app
