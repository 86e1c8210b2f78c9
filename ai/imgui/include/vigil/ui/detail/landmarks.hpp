#pragma once

#include <vigil/ui/detail/arrangement.hpp>

#include <optional>

namespace vigil::ui {

struct landmark {
    /// Among the shown nodes.
    std::size_t index;
    /// Its card, in pixels.
    box card;
};

/// For a tree zoomed out too far for its cards to hold words: writes the titles of as many as have room in
/// `area`, at full size, as a map does. Those with a name come first: the running ones, then the outermost.
/// Returns the one under the pointer.
std::optional<std::size_t> draw_landmarks(std::span<const shown_node> nodes, std::vector<landmark> cards,
                                          const box& area);

} // namespace vigil::ui
