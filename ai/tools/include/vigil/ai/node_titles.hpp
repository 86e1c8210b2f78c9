#pragma once

#include <vigil/ai/reason.hpp>
#include <vigil/ai/tree.hpp>

// What tools call a node, and how they find it again.
namespace vigil::ai {

/// What a branch does: of a nameless decorator, the first node with a name or the leaf that it comes down to.
node_id namesake_of(const tree& behaviour, node_id node);

/// Says which node of a file is meant, in a way that outlasts most edits to it.
struct node_mark {
    std::string file;
    std::vector<std::uint32_t> steps;
    std::string label;

    static node_mark of(const node_info& node) { return {node.origin.file, node.steps, node.label()}; }

    /// The node of that label in that file whose place is most alike. Of a subtree's uses, the nearest to
    /// `close_to`.
    std::optional<node_id> find_in(const tree& behaviour, node_id close_to = 0) const;
};

} // namespace vigil::ai
