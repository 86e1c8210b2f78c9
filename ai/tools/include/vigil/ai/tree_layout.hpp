#pragma once

#include <vigil/vec2.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace vigil::ai {

/// A node to be placed. The first is the root; the others follow their parent and their earlier siblings.
struct layout_node {
    /// Not read for the root.
    std::size_t parent = 0;
    vec2 size;
};

struct layout_options {
    float sibling_gap = 8;
    /// Between neighbours that have different parents.
    float branch_gap = 14;
    float level_gap = 32;
};

struct layout_box {
    /// The top left corner.
    vec2 corner;
    vec2 size;
};

struct tree_layout {
    /// One for each node, in the same order.
    std::vector<layout_box> boxes;
    /// Everything lies between (0, 0) and this.
    vec2 size;
};

/// Packs branches as closely as their outlines allow, in order, with each parent centred on its children.
tree_layout lay_out_tree(std::span<const layout_node> nodes, const layout_options& options = {});

} // namespace vigil::ai
