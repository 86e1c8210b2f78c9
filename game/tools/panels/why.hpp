#pragma once

#include "game/tools/inspection/inspection.hpp"

namespace vigil::tools {

/// The Why tab: one node's sentence with its breakpoints and forcing, or else why the NPC does what it does.
void draw_why(inspection& inspected, std::optional<ai::node_id> node);

/// The sentence of the node under the pointer: beside the pointer, unless a corner is given.
void show_why_tip(const inspection& inspected, ai::node_id node, std::optional<vec2> top_right);

/// The Breaks tab.
void draw_breakpoints(inspection& inspected);

} // namespace vigil::tools
