#include "game/tools/inspection/npc_tree.hpp"

#include "game/npc/system.hpp"

#include <algorithm>
#include <utility>

namespace vigil::tools {
namespace {

/// How many characters two places share at their start and at their end.
std::ptrdiff_t likeness(const std::string& one, const std::string& other) {
    return (std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin()) +
           (std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin());
}

} // namespace

npc_tree tree_of(const match::match& played, world::actor_id who) {
    return {played.npcs().population_of(who), played.npcs().agent_of(who), entity_of(who)};
}

std::string actor_name(const world::state& current, ai::entity thing) {
    return thing.id < current.names.size() ? current.names[thing.id] : to_string(ai::value{thing});
}

std::string active_branch::label() const {
    return inner.empty() || inner == outer ? std::string(outer)
                                           : std::string(outer).append(" › ").append(inner);
}

active_branch active_branch_of(const match::match& played, world::actor_id who) {
    const npc_tree running = tree_of(played, who);
    active_branch found;
    if (!running.is_running(0)) {
        return found;
    }
    // Of a parallel's children the last is followed: helpers and monitors usually come first.
    const ai::node_info* node = &running.tree()[0];
    while (true) {
        const auto next = std::find_if(node->children.rbegin(), node->children.rend(),
                                       [&](ai::node_id child) { return running.is_running(child); });
        if (next == node->children.rend()) {
            break;
        }
        node = &running.tree()[*next];
        if (!node->name.empty()) {
            (found.outer.empty() ? found.outer : found.inner) = node->name;
        }
    }
    found.inner_is_named = !found.inner.empty();
    if (found.outer.empty()) {
        found.outer = node->label();
    } else if (found.inner.empty() && node->children.empty()) {
        found.inner = node->label();
    }
    return found;
}

std::optional<ai::node_id> node_mark::find_in(const ai::tree& tree, ai::node_id near) const {
    std::optional<ai::node_id> best;
    const auto merit = [&](ai::node_id node) {
        return std::pair(likeness(tree[node].origin.place, origin.place),
                         -std::abs(std::int64_t{node} - near));
    };
    for (ai::node_id node = 0; node < tree.nodes().size(); ++node) {
        if (tree[node].label() == label && tree[node].origin.file == origin.file &&
            (!best || merit(node) > merit(*best))) {
            best = node;
        }
    }
    return best;
}

} // namespace vigil::tools
