#pragma once

#include "core/program.hpp"

namespace vigil::ai::detail {

/// For each node of `before`, the node of `after` that is the same one, edited or moved; or `no_node`.
std::vector<node_id> match_nodes(const program& before, const program& after);

} // namespace vigil::ai::detail
