#include <vigil/ui/detail/folding.hpp>

#include <vigil/ui/detail/node_card.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ui {
namespace {

/// A tree this small fits the panel whole.
constexpr std::size_t most_nodes_never_folded = 18;

/// A branch stays open this long after it ran, so that one can see how it ended.
constexpr double linger_seconds = 1;

/// A child of a parallel that only runs beside a later one, which is the main business.
bool is_helper(const ai::debug_focus& focus, ai::node_id node) {
    const ai::node_id parent = focus.tree()[node].parent;
    if (parent == ai::no_node || focus.tree()[parent].type->traits.order != ai::child_order::at_once) {
        return false;
    }
    const std::vector<ai::node_id>& siblings = focus.tree()[parent].children;
    return std::any_of(siblings.rbegin(), siblings.rend(),
                       [&](ai::node_id other) { return other > node && focus.is_running(other); });
}

/// The root of a subtree gives its type where the card over it has taken its name. A folded decorator says
/// what is under it.
std::string card_title(const ai::tree& tree, ai::node_id node, bool is_under_its_parent, bool folded) {
    if (const ai::node_id namesake = namesake_of(tree, node); folded && namesake != node) {
        return title_of(tree, node) + " › " + title_of(tree, namesake);
    }
    const bool lent_its_name = is_under_its_parent &&
                               tree[tree[node].parent].type->kind == ai::node_kind::subtree &&
                               tree[tree[node].parent].name.empty();
    return lent_its_name ? tree[node].type->name : title_of(tree, node);
}

} // namespace

void folding::change_tree(const ai::tree& tree) {
    std::vector<wish> kept(tree.nodes().size());
    for (ai::node_id node = 0; node < wishes_.size(); ++node) {
        if (wishes_[node] != wish::none) {
            if (const auto found = ai::node_mark::of((*tree_)[node]).find_in(tree, node)) {
                kept[*found] = wishes_[node];
            }
        }
    }
    wishes_ = std::move(kept);
    tree_ = tree;
    revealed_.reset();
}

void folding::update(const ai::debug_focus& focus, bool hold, bool whole) {
    is_whole_ = whole || focus.tree().nodes().size() <= most_nodes_never_folded;
    if (tree_ != focus.tree()) {
        change_tree(focus.tree());
        hold = false;
    }
    const ai::tree& tree = *tree_;
    const std::optional<ai::node_id> chosen = focus.chosen();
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
        const ai::node_record record = focus.record(node);
        const bool has_just_run =
            record.time > record.entered_at && focus.seconds_since(node) < linger_seconds;
        active_[node] = node == 0 || ((focus.is_running(node) || has_just_run) && !is_helper(focus, node)) ||
                        leads_to_chosen(node) || focus.is_restarting(node);
    }
}

bool folding::is_folded(ai::node_id node) const {
    const ai::node_info& info = (*tree_)[node];
    if (info.children.empty() || wishes_[node] != wish::none) {
        return !info.children.empty() && wishes_[node] == wish::folded;
    }
    return !(all_open_ || active_[node] || is_whole_);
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

std::vector<shown_node> folding::shown(const ai::debug_focus& focus) const {
    const ai::tree& tree = *tree_;
    std::vector<shown_node> made;
    // For each node, the card that its children hang from.
    std::vector<std::size_t> hook(tree.nodes().size());
    for (ai::node_id node = 0; node < tree.nodes().size();) {
        const ai::node_info& info = tree[node];
        const std::size_t parent = node == 0 ? 0 : hook[info.parent];
        const bool is_nameless_subtree = info.type->kind == ai::node_kind::subtree && info.name.empty();
        const bool has_standing =
            node > 0 && tree[info.parent].type->traits.order == ai::child_order::by_utility;
        if (is_nameless_subtree && !has_standing && !tree[node + 1].name.empty() && revealed_ != node) {
            hook[node++] = parent;
            continue;
        }
        const auto above = made.empty() ? ai::no_node : static_cast<ai::node_id>(made[parent].id);
        hook[node] = made.size();
        made.push_back(
            {.id = node,
             .parent = parent,
             .title = card_title(tree, node, !made.empty() && above == info.parent, is_folded(node)),
             .is_decorated = !made.empty() && tree[above].type->kind != ai::node_kind::composite,
             .is_slim = !is_folded(node) && is_plumbing(tree, node),
             .is_named = title_of(tree, node) != info.type->name,
             .is_running = focus.is_running(node)});
        node = is_folded(node) ? info.end : node + 1;
    }
    return made;
}

} // namespace vigil::ui
