#pragma once

#include "game/tools/inspection/inspection.hpp"
#include "game/tools/tree_view/arrangement.hpp"

namespace vigil::tools {

/// The nodes of a tree that have cards, and the shape that they make.
struct shown_tree {
    std::vector<ai::node_id> nodes;
    std::vector<arranged_node> shape;
};

/// Which nodes are open. Left to itself it opens what is running or has just run, and folds the rest.
class folding {
public:
    /// Call on each frame. While `hold` is set, only the user's own folds change.
    void update(const inspection& inspected, bool hold);

    bool is_folded(ai::node_id node) const;
    void toggle(ai::node_id node);
    /// Forgets the user's own folds.
    void set_all_open(bool open);
    bool all_open() const { return all_open_; }

    /// Unless `with_subtrees`, a subtree's card is left out where its root has the name to go by.
    shown_tree shown(bool with_subtrees) const;

private:
    enum class wish : std::uint8_t { none, open, folded };

    void change_tree(const ai::tree& tree);

    std::optional<ai::tree> tree_;
    /// Both by node.
    std::vector<wish> wishes_;
    std::vector<bool> active_;
    std::optional<ai::node_id> revealed_;
    bool all_open_ = false;
};

} // namespace vigil::tools
