#pragma once

#include "game/tools/gui/theme.hpp"
#include "game/tools/inspection/npc_tree.hpp"

#include <vector>

namespace vigil::tools {

struct landmark {
    ai::node_id node;
    /// Its card, in pixels.
    box card;
};

/// For a tree zoomed out too far for its cards to hold words: writes the titles of as many as have room in
/// `area`, at full size, as a map does. Those with a name come first: the running ones, then the outermost.
/// Returns the one under the pointer.
std::optional<ai::node_id> draw_landmarks(const npc_tree& running, std::vector<landmark> cards,
                                          const box& area);

} // namespace vigil::tools
