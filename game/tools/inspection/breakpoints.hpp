#pragma once

#include "game/tools/inspection/npc_tree.hpp"

#include <vigil/ai/observer.hpp>

#include <array>
#include <utility>
#include <vector>

namespace vigil::tools {

/// `starts` is an entry after which the node runs on, so a branch that is only probed does not stop the game.
enum class node_moment { entered, starts, succeeds, fails, aborted };

inline constexpr std::array<std::string_view, 5> node_moment_words{"is entered", "starts running", "succeeds",
                                                                   "fails", "is aborted"};

constexpr std::string_view words_for(node_moment moment) {
    return node_moment_words[static_cast<std::size_t>(moment)];
}

/// It is on a node of a file, and so on each use of a subtree.
struct breakpoint {
    node_mark node;
    node_moment moment = node_moment::starts;
    /// The NPC that it is for.
    std::string npc;
    bool for_every_npc = false;
};

struct breakpoint_hit {
    world::actor_id who = world::actor_id::nobody;
    ai::node_id node = ai::no_node;
    node_moment moment = node_moment::starts;
};

class breakpoint_list {
public:
    const std::vector<breakpoint>& all() const { return points_; }

    /// Whether one stops that NPC at that node, at `moment` or else at any.
    bool has(const ai::tree& tree, ai::node_id node, std::string_view npc,
             std::optional<node_moment> moment = {}) const;
    /// Takes away those that `has` finds, or adds one if there are none.
    void toggle(const ai::tree& tree, ai::node_id node, const std::string& npc,
                std::optional<node_moment> moment = {});
    void remove(std::size_t index);
    void set_for_every_npc(std::size_t index, bool every) { points_[index].for_every_npc = every; }

    bool concerns(std::string_view npc) const;
    /// Tell it each event of the NPCs that it `concerns`. A node that returns `running` counts as `starts`.
    void notice(const ai::node_event& event, std::string_view npc, node_moment moment);
    /// Call after each tick: the first that was hit in it.
    std::optional<breakpoint_hit> take_hit();

private:
    struct placing {
        ai::tree tree;
        /// Beside `points_`: where each is in that tree.
        std::vector<const json::location*> origins;
    };

    const placing& placed_in(const ai::tree& tree) const;
    bool matches(std::size_t index, const ai::tree& tree, ai::node_id node, std::string_view npc,
                 std::optional<node_moment> moment) const;

    std::vector<breakpoint> points_;
    mutable std::vector<placing> placings_;
    std::vector<std::pair<ai::entity, ai::node_id>> entered_;
    std::optional<breakpoint_hit> hit_;
};

} // namespace vigil::tools
