#include "game/tools/inspection/breakpoints.hpp"

#include <algorithm>

namespace vigil::tools {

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
        const std::optional<ai::node_id> node = point.node.find_in(tree);
        placed.origins.push_back(node ? &tree[*node].origin : nullptr);
    }
    return placed;
}

bool breakpoint_list::matches(std::size_t index, const ai::tree& tree, ai::node_id node, std::string_view npc,
                              std::optional<node_moment> moment) const {
    const breakpoint& point = points_[index];
    if (moment.value_or(point.moment) != point.moment || (!point.for_every_npc && point.npc != npc)) {
        return false;
    }
    const json::location* origin = placed_in(tree).origins[index];
    return origin != nullptr && origin->place == tree[node].origin.place &&
           origin->file == tree[node].origin.file;
}

bool breakpoint_list::has(const ai::tree& tree, ai::node_id node, std::string_view npc,
                          std::optional<node_moment> moment) const {
    for (std::size_t index = 0; index < points_.size(); ++index) {
        if (matches(index, tree, node, npc, moment)) {
            return true;
        }
    }
    return false;
}

void breakpoint_list::toggle(const ai::tree& tree, ai::node_id node, const std::string& npc,
                             std::optional<node_moment> moment) {
    if (!has(tree, node, npc, moment)) {
        const node_moment usual = tree[node].is_check ? node_moment::succeeds : node_moment::starts;
        points_.push_back({node_mark::of(tree[node]), moment.value_or(usual), npc});
        placings_.clear();
        return;
    }
    for (std::size_t index = points_.size(); index-- > 0;) {
        if (matches(index, tree, node, npc, moment)) {
            remove(index);
        }
    }
}

void breakpoint_list::remove(std::size_t index) {
    points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(index));
    placings_.clear();
}

bool breakpoint_list::concerns(std::string_view npc) const {
    return std::any_of(points_.begin(), points_.end(),
                       [&](const breakpoint& point) { return point.for_every_npc || point.npc == npc; });
}

void breakpoint_list::notice(const ai::node_event& event, std::string_view npc, node_moment moment) {
    const ai::tree& tree = event.agents.tree();
    if (hit_ || !has(tree, event.node, npc)) {
        return;
    }
    const std::pair visit(event.self, event.node);
    if (moment == node_moment::entered) {
        entered_.push_back(visit);
    }
    const bool only_carries_on =
        moment == node_moment::starts && std::find(entered_.begin(), entered_.end(), visit) == entered_.end();
    if (!only_carries_on && has(tree, event.node, npc, moment)) {
        hit_ = {world::actor_at(event.self.id), event.node, moment};
    }
}

std::optional<breakpoint_hit> breakpoint_list::take_hit() {
    entered_.clear();
    return std::exchange(hit_, std::nullopt);
}

} // namespace vigil::tools
