#pragma once

#include <vigil/ui/box.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace vigil::ui {

enum class tree_style {
    /// A row for each node, indented under its parent. It suits a narrow panel.
    outline,
    /// Branches spread from left to right.
    graph
};

/// A node that has a card. The first is the root; the others follow their parent and all that is below their
/// earlier siblings.
struct shown_node {
    /// The same from frame to frame, so that its card can glide.
    std::uint64_t id = 0;
    std::size_t parent = 0;
    std::string title;
    /// Its parent is a decorator, which can wrap round it.
    bool is_decorated = false;
    /// It needs only a low card, with one line.
    bool is_slim = false;
    bool is_named = false;
    bool is_running = false;
    /// Of its title, for a scale of 1.
    float title_width = 0;
};

struct arrangement {
    /// One for each node, in the same order.
    std::vector<box> cards;
    /// Everything lies between (0, 0) and this.
    vec2 size;
    /// Whether a decorator wraps round its child, or stands before it as any parent does.
    bool wraps = true;
};

// Sizes are for a scale of 1.

/// The rows fill `width`, where that leaves them readable.
arrangement arrange_outline(std::span<const shown_node> nodes, float width);
arrangement arrange_graph(std::span<const shown_node> nodes);

/// The fullest form of the graph that fits `room`, or else the one that must shrink least, spread out to the
/// room's proportions.
arrangement fit_graph(std::span<const shown_node> nodes, vec2 room);

} // namespace vigil::ui
