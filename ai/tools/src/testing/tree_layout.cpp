#include <vigil/ai/tree_layout.hpp>

#include <algorithm>
#include <limits>

// The tree grows rightwards: x runs from level to level and y across siblings.
namespace vigil::ai {
namespace {

/// A stretch of x over which a branch lies between `top` and `bottom`.
struct outline_slice {
    float end = 0;
    float top = 0;
    float bottom = 0;
};

/// Slices in order of x, each starting where the one before ends, and the first at 0.
using outline = std::vector<outline_slice>;

/// How far down `lower` must move to clear `upper`.
float clearance(const outline& upper, const outline& lower, const layout_options& options) {
    float shift = std::numeric_limits<float>::lowest();
    for (std::size_t a = 0, b = 0; a < upper.size() && b < lower.size();) {
        const float gap = a == 0 || b == 0 ? options.sibling_gap : options.branch_gap;
        shift = std::max(shift, upper[a].bottom + gap - lower[b].top);
        const float end = std::min(upper[a].end, lower[b].end);
        a += upper[a].end == end ? 1U : 0U;
        b += lower[b].end == end ? 1U : 0U;
    }
    return shift;
}

outline stacked(const outline& upper, const outline& lower, float shift) {
    outline both;
    for (std::size_t a = 0, b = 0; a < upper.size() || b < lower.size();) {
        if (b == lower.size()) {
            both.push_back(upper[a++]);
        } else if (a == upper.size()) {
            both.push_back({lower[b].end, lower[b].top + shift, lower[b].bottom + shift});
            ++b;
        } else {
            const float end = std::min(upper[a].end, lower[b].end);
            both.push_back({end, upper[a].top, lower[b].bottom + shift});
            a += upper[a].end == end ? 1U : 0U;
            b += lower[b].end == end ? 1U : 0U;
        }
    }
    return both;
}

struct layout_branch {
    std::vector<std::size_t> children;
    vec2 size;
    /// From the middle of the parent's left side to the middle of this node's.
    vec2 offset;
    outline shape;
};

/// Places a node's children, whose own outlines are known, and gives the node its outline.
void place_children(std::vector<layout_branch>& branches, layout_branch& parent,
                    const layout_options& options) {
    const float reach = parent.size.x + options.level_gap;
    parent.shape = {{parent.size.x + options.level_gap / 2, -parent.size.y / 2, parent.size.y / 2}};
    if (parent.children.empty()) {
        return;
    }
    outline below;
    for (const std::size_t index : parent.children) {
        auto& child = branches[index];
        const outline shape = std::move(child.shape);
        child.offset = {reach, below.empty() ? 0 : clearance(below, shape, options)};
        below = stacked(below, shape, child.offset.y);
    }
    const float middle = branches[parent.children.back()].offset.y / 2;
    for (const std::size_t index : parent.children) {
        branches[index].offset.y -= middle;
    }
    // The gap between the levels holds the lines to the children, so other branches must keep out of it.
    parent.shape.front().end = parent.size.x;
    parent.shape.push_back(
        {reach, std::min(-middle, -parent.size.y / 2), std::max(middle, parent.size.y / 2)});
    for (const auto& slice : below) {
        parent.shape.push_back({slice.end + reach, slice.top - middle, slice.bottom - middle});
    }
}

} // namespace

tree_layout lay_out_tree(std::span<const layout_node> nodes, const layout_options& options) {
    tree_layout layout{.boxes = std::vector<layout_box>(nodes.size())};
    std::vector<layout_branch> branches(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        branches[index].size = nodes[index].size;
        if (index > 0) {
            branches[nodes[index].parent].children.push_back(index);
        }
    }
    for (std::size_t index = nodes.size(); index-- > 0;) {
        place_children(branches, branches[index], options);
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        auto& branch = branches[index];
        auto& box = layout.boxes[index];
        if (index == 0) {
            for (const auto& slice : branch.shape) {
                branch.offset.y = std::max(branch.offset.y, -slice.top);
            }
        } else {
            branch.offset += branches[nodes[index].parent].offset;
        }
        box.corner = {branch.offset.x, branch.offset.y - branch.size.y / 2};
        box.size = nodes[index].size;
        layout.size = {std::max(layout.size.x, box.corner.x + box.size.x),
                       std::max(layout.size.y, box.corner.y + box.size.y)};
    }
    return layout;
}

} // namespace vigil::ai
