#pragma once

#include <vigil/ui/detail/editor_state.hpp>

namespace vigil::ui {

/// The node types, with a search of their names and descriptions.
class node_palette {
public:
    struct choice {
        /// Clicked, or the best match when Enter was pressed.
        const ai::node_type* picked = nullptr;
        /// The pointer has begun to drag it.
        const ai::node_type* dragged = nullptr;
    };

    /// Fills the present window with the types that can hold so many children.
    choice draw(const ai::basic_catalogue& known, std::size_t children = 0);
    /// The same as the contents of a menu, which a pick closes.
    const ai::node_type* draw_menu(const ai::basic_catalogue& known, std::size_t children);
    void take_keyboard() { takes_keyboard_ = true; }

private:
    std::string search_;
    bool takes_keyboard_ = false;
};

} // namespace vigil::ui
