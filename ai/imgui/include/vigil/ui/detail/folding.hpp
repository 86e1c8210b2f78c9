#pragma once

#include <vigil/ai/debug_focus.hpp>
#include <vigil/ui/detail/arrangement.hpp>

namespace vigil::ui {

/// Which nodes are open. Left to itself it opens what is running or has just run, and folds the rest.
class folding {
public:
    /// Call on each frame. While `hold` is set, only the user's own folds change. A `whole` tree has only
    /// those.
    void update(const ai::debug_focus& focus, bool hold, bool whole = false);

    bool is_folded(ai::node_id node) const;
    void toggle(ai::node_id node);
    /// Forgets the user's own folds.
    void set_all_open(bool open);
    bool all_open() const { return all_open_; }

    /// Their ids are their nodes. A subtree's card is left out where its root has the name to go by.
    std::vector<shown_node> shown(const ai::debug_focus& focus) const;

private:
    enum class wish : std::uint8_t { none, open, folded };

    void change_tree(const ai::tree& tree);

    std::optional<ai::tree> tree_;
    /// Both by node.
    std::vector<wish> wishes_;
    std::vector<bool> active_;
    std::optional<ai::node_id> revealed_;
    bool all_open_ = false;
    bool is_whole_ = false;
};

} // namespace vigil::ui
