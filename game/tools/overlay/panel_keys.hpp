#pragma once

#include "game/platform/desktop/event.hpp"

#include <vigil/ui/agent_panel.hpp>

namespace vigil::tools {

/// The keys that select, pause, step and seek, in the overlay and in `vigil inspect`. False for any other.
inline bool handle_panel_key(const platform::event& pressed, ai::debug_focus& focus, ui::agent_panel& panel) {
    using platform::key;
    const int direction = pressed.code == key::f6 || pressed.code == key::page_up ? -1 : 1;
    switch (pressed.code) {
    case key::tab:
        focus.select_next(pressed.shift ? -1 : 1);
        break;
    case key::f3:
        panel.toggle_style();
        break;
    case key::f5:
        focus.target().set_paused(!focus.target().paused());
        break;
    case key::f6:
    case key::f7:
        pressed.shift ? focus.step_second(direction) : focus.step(direction);
        break;
    case key::page_up:
    case key::page_down:
        focus.seek_decision(direction);
        break;
    case key::home:
    case key::end:
        focus.seek(pressed.code == key::home ? focus.target().clock().first : focus.target().clock().last);
        break;
    default:
        return false;
    }
    return true;
}

} // namespace vigil::tools
