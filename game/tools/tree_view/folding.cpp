#include "game/tools/tree_view/folding.hpp"

#include "game/tools/tree_view/node_card.hpp"

#include <algorithm>

namespace vigil::tools {
namespace {

/// A tree this small fits the panel whole.
constexpr std::size_t most_nodes_never_folded = 18;

/// A branch stays open this long after it ran, so that one can see how it ended.
constexpr double linger_seconds = 1;

/// A child of a parallel that only runs beside a later one, which is the main business.
bool is_helper(const npc_tree& running, ai::node_id node) {
    const ai::node_id parent = running.tree()[node].parent;
    if (parent == ai::no_node || running.tree()[parent].type->name != "parallel") {
        return false;
    }
    const std::vector<ai::node_id>& siblings = running.tree()[parent].children;
    return std::any_of(siblings.rbegin(), siblings.rend(),
                       [&](ai::node_id other) { return other > node && running.is_running(other); });
}

} // namespace

void folding::change_tree(const ai::tree& tree) {
    std::vector<wish> kept(tree.nodes().size());
    for (ai::node_id node = 0; node < wishes_.size(); ++node) {
        if (wishes_[node] != wish::none) {
            if (const auto found = node_mark::of((*tree_)[node]).find_in(tree, node)) {
                kept[*found] = wishes_[node];
            }
        }
    }
    wishes_ = std::move(kept);
    tree_ = tree;
    revealed_.reset();
}

void folding::update(const inspection& inspected, bool hold) {
    const npc_tree running = inspected.selected_tree();
    if (tree_ != running.tree()) {
        change_tree(running.tree());
        hold = false;
    }
    const ai::tree& tree = *tree_;
    const std::optional<ai::node_id> chosen = inspected.chosen();
    const auto leads_to_chosen = [&](ai::node_id node) {
        return chosen && node < *chosen && *chosen < tree[node].end;
    };
    if (std::exchange(revealed_, chosen) != chosen && chosen) {
        for (ai::node_id above = tree[*chosen].parent; above != ai::no_node; above = tree[above].parent) {
            wishes_[above] = wishes_[above] == wish::folded ? wish::none : wishes_[above];
            hold = hold && !is_folded(above);
        }
    }
    if (hold) {
        return;
    }
    active_.assign(tree.nodes().size(), false);
    for (ai::node_id node = 0; node < tree.nodes().size(); node = active_[node] ? node + 1 : tree[node].end) {
        const ai::node_record& record = inspected.journal().record(running.self, node);
        const bool has_just_run =
            record.time > record.entered_at && running.agents.now() - record.time < linger_seconds;
        active_[node] = node == 0 ||
                        ((running.is_running(node) || has_just_run) && !is_helper(running, node)) ||
                        leads_to_chosen(node) || inspected.journal().is_restarting(running.self, node);
    }
}

bool folding::is_folded(ai::node_id node) const {
    const ai::node_info& info = (*tree_)[node];
    if (info.children.empty() || wishes_[node] != wish::none) {
        return !info.children.empty() && wishes_[node] == wish::folded;
    }
    return !(all_open_ || active_[node] || wishes_.size() <= most_nodes_never_folded);
}

void folding::toggle(ai::node_id node) {
    if (!is_folded(node)) {
        wishes_[node] = wish::folded;
        return;
    }
    // A block of decorators opens as one.
    wishes_[node] = wish::open;
    while ((*tree_)[node].children.size() == 1) {
        wishes_[++node] = wish::open;
    }
}

void folding::set_all_open(bool open) {
    all_open_ = open;
    wishes_.assign(wishes_.size(), wish::none);
}

shown_tree folding::shown(bool with_subtrees) const {
    const ai::tree& tree = *tree_;
    shown_tree made;
    // For each node, the card that its children hang from, and whether they are stacked under it.
    std::vector<arranged_node> hook(tree.nodes().size());
    for (ai::node_id node = 0; node < tree.nodes().size();) {
        const ai::node_info& info = tree[node];
        const arranged_node hung = node == 0 ? arranged_node{} : hook[info.parent];
        const bool is_nameless_subtree = info.type->kind == ai::node_kind::subtree && info.name.empty();
        const bool has_standing = node > 0 && tree[info.parent].type->name == "utility_selector";
        if (is_nameless_subtree && !with_subtrees && !has_standing && !tree[node + 1].name.empty() &&
            revealed_ != node) {
            hook[node++] = hung;
            continue;
        }
        hook[node] = {.parent = made.nodes.size(), .stacked = info.type->kind != ai::node_kind::composite};
        made.nodes.push_back(node);
        made.shape.push_back(hung);
        made.shape.back().slim = !is_folded(node) && is_plumbing(tree, node);
        node = is_folded(node) ? info.end : node + 1;
    }
    return made;
}

} // namespace vigil::tools
