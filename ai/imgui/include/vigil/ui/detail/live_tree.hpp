#pragma once

#include <vigil/ui/detail/folding.hpp>
#include <vigil/ui/detail/tree_canvas.hpp>

namespace vigil::ui {

/// The selected agent's tree as it runs. A click chooses a node, folds it, or sets a breakpoint.
class live_tree {
public:
    /// The buttons that start the row over it.
    void draw_tools();
    /// Needs a selected agent. Gives the node under the pointer.
    std::optional<ai::node_id> draw(ai::debug_focus& focus, vec2 size);

    tree_canvas& canvas() { return canvas_; }
    tree_style style() const { return canvas_.style(); }
    void toggle_style();

private:
    folding folds_;
    tree_canvas canvas_;
    ai::entity last_selected_;
    /// The view is to be made to suit the tree on the next frame.
    bool is_new_view_ = true;
};

} // namespace vigil::ui
