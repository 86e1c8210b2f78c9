#pragma once

#include <vigil/ai/debug_focus.hpp>

namespace vigil::ui {

/// The Why tab: the chosen node's sentence with its breakpoints and forcing, or else why the agent does what
/// it does.
void draw_why(ai::debug_focus& focus);

/// The sentence of the node under the pointer: beside the pointer, unless a corner is given.
void show_why_tip(const ai::debug_focus& focus, ai::node_id node, std::optional<vec2> top_right);

/// The Breaks tab.
void draw_breakpoints(ai::breakpoint_list& points);

} // namespace vigil::ui
