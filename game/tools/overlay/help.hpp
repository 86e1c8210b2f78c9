#pragma once

namespace vigil::tools {

/// The Help tab: what a node's signs mean, and the debugger's keys.
void draw_help();

} // namespace vigil::tools
