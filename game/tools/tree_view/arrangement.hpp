#pragma once

#include "game/view/draw/box.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace vigil::tools {

enum class tree_style {
    /// A row for each node, indented under its parent. It suits a narrow panel.
    outline,
    /// Branches spread from left to right.
    graph
};

/// The first is the root. The others follow their parent and all that is below their earlier siblings.
struct arranged_node {
    std::size_t parent = 0;
    /// It sits right under its parent, a decorator, and the two read as one block.
    bool stacked = false;
    /// It needs only a low card, with one line.
    bool slim = false;
};

struct arrangement {
    /// One for each node, in the same order.
    std::vector<view::box> cards;
    /// Everything lies between (0, 0) and this.
    vec2 size;
};

/// The room between the left edges of a composite and its children in an outline.
inline constexpr float outline_indent = 16;

/// Sizes are for a scale of 1. An outline's rows fill `width`, where that leaves them readable.
arrangement arrange_tree(std::span<const arranged_node> nodes, tree_style style, float width);

} // namespace vigil::tools
