#pragma once

#include <vigil/ui/agent_panel.hpp>
#include <vigil/ui/timeline.hpp>

namespace vigil::ui {

/// All the panels of one target in one window: a list of its agents, the selected one's panel, and the
/// timeline.
class debug_panels {
public:
    /// Both must outlive this. With no editor, trees are only looked at.
    debug_panels(ai::debug_target& target, tree_editor* editor);

    ai::debug_focus& focus() { return focus_; }
    agent_panel& agent() { return agent_; }

    /// Fills the present window, which should not scroll.
    void draw();

private:
    void draw_agent_list();
    void draw_transport();

    ai::debug_focus focus_;
    agent_panel agent_;
    timeline_lanes lanes_;
    std::string search_;
};

} // namespace vigil::ui
