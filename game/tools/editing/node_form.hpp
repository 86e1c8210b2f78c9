#pragma once

#include <vigil/ai/declarations.hpp>

#include <string>
#include <vector>

namespace vigil::tools {

/// The contents of a menu of the node types that can hold so many children. Null until one is picked.
const ai::node_type* pick_node_type(std::string& search, std::size_t children);

/// Draws a node's type, name, parameters and note, with the `slot` fields that its parent reads. True when it
/// has changed `node`.
bool edit_node_fields(json::value& node, const std::vector<ai::parameter_info>& slot, std::string& search);

/// The same for what a tree file declares: its keys and semaphores.
bool edit_declarations(json::value& file);

} // namespace vigil::tools
