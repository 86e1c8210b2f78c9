#pragma once

#include <vigil/ui/detail/blackboard.hpp>
#include <vigil/ui/detail/live_tree.hpp>
#include <vigil/ui/tree_editor.hpp>

namespace vigil::ui {

/// The panel of the selected agent: its name, its tree, and tabs for Why, the blackboard and breakpoints.
/// With an editor it has New and Edit, which put that in the tree's place.
class agent_panel {
public:
    struct page {
        std::string name;
        std::function<void()> draw;
        /// How much of the panel's height it takes.
        float share = 0.3F;
    };

    /// Both must outlive this. The editor may be null.
    agent_panel(ai::debug_focus& focus, tree_editor* editor);
    agent_panel(const agent_panel&) = delete;
    agent_panel& operator=(const agent_panel&) = delete;

    /// Draws after the agent's name, in so many pixels.
    std::function<void(float room)> describe_agent;
    /// Draws rows over the tree.
    std::function<void()> add_banner;
    void add_tab(page added) { pages_.push_back(std::move(added)); }

    /// Fills the present window, which should not scroll. In a wide one the tabs go beside the tree.
    void draw();

    tree_style style() const { return tree_.style(); }
    void toggle_style() { tree_.toggle_style(); }
    bool is_editing() const { return is_editing_; }
    void stop_editing() { is_editing_ = false; }

private:
    void draw_header();
    void draw_edit_buttons();
    void draw_tree(vec2 size, bool has_room_beside);
    void draw_divider();
    void draw_tabs();
    void draw_page(std::size_t index, float height);
    void draw_tall();
    void draw_wide();

    ai::debug_focus& focus_;
    tree_editor* editor_;
    live_tree tree_;
    blackboard_panel blackboard_;
    std::vector<page> pages_;
    std::size_t open_page_ = 0;
    bool is_editing_ = false;
};

} // namespace vigil::ui
