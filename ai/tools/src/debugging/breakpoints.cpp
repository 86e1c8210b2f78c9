#include <vigil/ai/breakpoints.hpp>

#include <vigil/ai/population.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai {

const breakpoint_list::placing& breakpoint_list::placed_in(const ai::tree& tree) const {
    const auto known = std::find_if(placings_.begin(), placings_.end(),
                                    [&](const placing& each) { return each.tree == tree; });
    if (known != placings_.end()) {
        return *known;
    }
    // Each reload brings new trees.
    constexpr std::size_t most_trees = 64;
    if (placings_.size() == most_trees) {
        placings_.clear();
    }
    placing& placed = placings_.emplace_back(placing{tree});
    for (const breakpoint& point : points_) {
        const std::optional<node_id> node = point.node.find_in(tree);
        placed.nodes.push_back(node ? &tree[*node] : nullptr);
    }
    return placed;
}

bool breakpoint_list::matches(std::size_t index, const ai::tree& tree, node_id node, std::string_view agent,
                              std::optional<node_moment> moment) const {
    const breakpoint& point = points_[index];
    if (moment.value_or(point.moment) != point.moment || (!point.for_everyone && point.agent != agent)) {
        return false;
    }
    const node_info* placed = placed_in(tree).nodes[index];
    return placed != nullptr && placed->steps == tree[node].steps &&
           placed->origin.file == tree[node].origin.file;
}

bool breakpoint_list::has(const ai::tree& tree, node_id node, std::string_view agent,
                          std::optional<node_moment> moment) const {
    for (std::size_t index = 0; index < points_.size(); ++index) {
        if (matches(index, tree, node, agent, moment)) {
            return true;
        }
    }
    return false;
}

void breakpoint_list::toggle(const ai::tree& tree, node_id node, const std::string& agent,
                             std::optional<node_moment> moment) {
    if (!has(tree, node, agent, moment)) {
        const node_moment usual = tree[node].is_check ? node_moment::succeeds : node_moment::starts;
        points_.push_back({node_mark::of(tree[node]), moment.value_or(usual), agent});
        placings_.clear();
        return;
    }
    for (std::size_t index = points_.size(); index-- > 0;) {
        if (matches(index, tree, node, agent, moment)) {
            remove(index);
        }
    }
}

void breakpoint_list::remove(std::size_t index) {
    points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(index));
    placings_.clear();
}

bool breakpoint_list::concerns(std::string_view agent) const {
    return std::any_of(points_.begin(), points_.end(),
                       [&](const breakpoint& point) { return point.for_everyone || point.agent == agent; });
}

void breakpoint_list::notice(const node_event& event, std::string_view agent, node_moment moment) {
    const ai::tree& tree = event.agents.tree();
    std::vector<node_id>& entered = entered_[event.self];
    if (moment == node_moment::entered) {
        entered.push_back(event.node);
    }
    const auto stops_on = [&](node_moment wanted) {
        if (!hit_ && has(tree, event.node, agent, wanted)) {
            hit_ = {event.self, node_mark::of(tree[event.node]), event.node, wanted};
        }
    };
    if (moment != node_moment::starts) {
        stops_on(moment);
    }
    if (moment == node_moment::entered || moment == node_moment::aborted) {
        return;
    }
    const auto acts = [&](node_id node) {
        return node >= event.node && node < tree[event.node].end &&
               tree[node].type->kind == node_kind::action;
    };
    if (has(tree, event.node, agent, node_moment::starts) &&
        std::find(entered.begin(), entered.end(), event.node) != entered.end() &&
        (moment != node_moment::fails || std::any_of(entered.begin(), entered.end(), acts))) {
        stops_on(node_moment::starts);
    }
    if (event.node == 0) {
        entered_.erase(event.self);
    }
}

std::optional<breakpoint_hit> breakpoint_list::take_hit() {
    return std::exchange(hit_, std::nullopt);
}

} // namespace vigil::ai
