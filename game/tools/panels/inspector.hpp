#pragma once

#include "game/tools/editing/tree_editor.hpp"
#include "game/tools/panels/blackboard.hpp"
#include "game/tools/panels/sandbox.hpp"
#include "game/tools/tree_view/tree_canvas.hpp"

namespace vigil::tools {

enum class inspector_tab { why, blackboard, edit, breakpoints, sandbox, help };

/// The panel of the selected NPC: its name, its tree, and tabs below.
class inspector {
public:
    inspector(inspection& inspected, view::camera& camera, tree_editor& editor, sandbox& tools)
        : inspected_(inspected), camera_(camera), editor_(editor), sandbox_(tools) {}

    void draw(const box& place);

    tree_canvas& tree() { return tree_; }
    const tree_canvas& tree() const { return tree_; }
    inspector_tab open_tab() const { return tab_; }
    /// Whether the camera is to follow the selected NPC and not the player.
    bool watches_npc() const { return watches_npc_; }
    void set_watches_npc(bool watches) { watches_npc_ = watches; }

private:
    void draw_header();
    void draw_outdated_notice();
    void draw_divider();
    void draw_tabs();
    void draw_open_tab();

    inspection& inspected_;
    view::camera& camera_;
    tree_editor& editor_;
    sandbox& sandbox_;
    tree_canvas tree_;
    blackboard_panel blackboard_;
    inspector_tab tab_ = inspector_tab::why;
    /// How much of the panel's height each tab takes.
    std::array<float, 6> tab_shares_{0.3F, 0.45F, 0.45F, 0.3F, 0.3F, 0.66F};
    bool watches_npc_ = false;
};

} // namespace vigil::tools
