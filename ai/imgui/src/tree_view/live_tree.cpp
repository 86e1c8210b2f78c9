#include <vigil/ui/detail/live_tree.hpp>

#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ui {
namespace {

/// A graph of this many nodes can be read whole.
constexpr std::size_t most_nodes_shown_whole = 48;

} // namespace

void live_tree::toggle_style() {
    canvas_.set_style(style() == tree_style::graph ? tree_style::outline : tree_style::graph, false);
    is_new_view_ = true;
}

void live_tree::draw_tools() {
    if (button("Graph", style() == tree_style::graph)) {
        toggle_style();
    }
    tooltip(with_key("Spread the tree out from left to right", "F3"));
    ImGui::SameLine(0, px(3));
    if (button("Unfold", folds_.all_open())) {
        folds_.set_all_open(!folds_.all_open());
    }
    tooltip("Show every node. While this is off, branches open as they run and fold when they have ended.");
    ImGui::SameLine(0, px(3));
    canvas_.set_follows(button("Track", canvas_.follows()) != canvas_.follows());
    tooltip("Keep the running nodes in view.");
}

std::optional<ai::node_id> live_tree::draw(ai::debug_focus& focus, vec2 size) {
    const ai::tree tree = focus.tree();
    const bool is_whole = style() == tree_style::graph && tree.nodes().size() <= most_nodes_shown_whole;
    is_new_view_ |= std::exchange(last_selected_, focus.selected()) != focus.selected();
    if (is_new_view_) {
        canvas_.set_style(style(), is_whole);
    }
    // Cards hold still under the pointer.
    const bool holds = canvas_.is_hovered() && !is_new_view_ && !focus.target().paused();
    is_new_view_ = false;
    folds_.update(focus, holds, is_whole);

    ai::live_target* const live = focus.target().live();
    const std::string name = focus.name();
    canvas_content content{folds_.shown(focus)};
    const auto node_at = [&](std::size_t index) { return static_cast<ai::node_id>(content.nodes[index].id); };
    const std::optional<ai::node_id> chosen = focus.chosen();
    for (std::size_t index = 0; index < content.nodes.size(); ++index) {
        content.chosen = node_at(index) == chosen ? index : content.chosen;
    }
    content.card_of = [&](std::size_t index) {
        const ai::node_id node = node_at(index);
        node_card card = card_of(focus, node, folds_.is_folded(node));
        card.takes_breakpoint = live != nullptr;
        card.has_breakpoint = live != nullptr && live->breakpoints().has(tree, node, name);
        card.can_fold = !tree[node].children.empty();
        card.folded = folds_.is_folded(node);
        return card;
    };

    const canvas_input input = canvas_.draw(content, size);
    const std::optional<ai::node_id> node = input.node ? std::optional(node_at(*input.node)) : std::nullopt;
    if (input.did == canvas_input::action::toggle_breakpoint) {
        live->breakpoints().toggle(tree, *node, name);
    } else if (input.did == canvas_input::action::toggle_fold) {
        folds_.toggle(*node);
    } else if (input.did == canvas_input::action::choose) {
        focus.choose(node == chosen ? std::nullopt : node);
    }
    return node;
}

} // namespace vigil::ui
