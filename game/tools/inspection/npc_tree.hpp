#pragma once

#include "game/match/match.hpp"
#include "game/npc/host.hpp"

#include <vigil/ai/population.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace vigil::tools {

/// One NPC's running tree. It holds until the match next changes.
struct npc_tree {
    const ai::population& agents;
    ai::agent_id agent;
    ai::entity self;

    const ai::tree& tree() const { return agents.tree(); }
    /// False for an NPC that is down, whose tree no longer runs.
    bool is_live() const { return agents.contains(agent); }
    bool is_running(ai::node_id node) const { return is_live() && agents.is_running(agent, node); }
    ai::node_state inspect(ai::node_id node) const {
        return is_live() ? agents.inspect(agent, node) : ai::node_state{};
    }
};

npc_tree tree_of(const match::match& played, world::actor_id who);

using npc::entity_of;

/// The name of the actor that an entity stands for.
std::string actor_name(const world::state& current, ai::entity thing);

/// What an NPC is doing, in a few words. Both are empty while nothing runs.
struct active_branch {
    /// The outermost running node that has a name, below the root.
    std::string_view outer;
    /// The innermost one, or else the running leaf.
    std::string_view inner;
    bool inner_is_named = false;

    /// "Chase › Attack".
    std::string label() const;
};

active_branch active_branch_of(const match::match& played, world::actor_id who);

/// Says which node of a file is meant, in a way that outlasts most edits to it.
struct node_mark {
    json::location origin;
    std::string label;

    static node_mark of(const ai::node_info& node) { return {node.origin, node.label()}; }

    /// The node of that label in that file whose place is most alike. Of a subtree's uses, the nearest to
    /// `near`.
    std::optional<ai::node_id> find_in(const ai::tree& tree, ai::node_id near = 0) const;
};

} // namespace vigil::tools
