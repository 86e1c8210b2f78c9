#pragma once

#include <vigil/ai/node_titles.hpp>
#include <vigil/ai/observer.hpp>

#include <array>
#include <map>
#include <vector>

namespace vigil::ai {

/// `starts` is an entry after which the node runs on, succeeds or has acted, so a branch that is only probed
/// does not stop the game.
enum class node_moment { entered, starts, succeeds, fails, aborted };

inline constexpr std::array<std::string_view, 5> node_moment_words{"is entered", "starts", "succeeds",
                                                                   "fails", "is aborted"};

constexpr std::string_view words_for(node_moment moment) {
    return node_moment_words[static_cast<std::size_t>(moment)];
}

/// It is on a node of a file, and so on each use of a subtree.
struct breakpoint {
    node_mark node;
    node_moment moment = node_moment::starts;
    /// The name of the agent that it is for.
    std::string agent;
    bool for_everyone = false;
};

struct breakpoint_hit {
    entity who;
    node_mark node;
    node_id id = no_node;
    node_moment moment = node_moment::starts;
};

class breakpoint_list {
public:
    const std::vector<breakpoint>& all() const { return points_; }

    /// Whether one stops that agent at that node, at `moment` or else at any.
    bool has(const ai::tree& tree, node_id node, std::string_view agent,
             std::optional<node_moment> moment = {}) const;
    /// Takes away those that `has` finds, or adds one if there are none.
    void toggle(const ai::tree& tree, node_id node, const std::string& agent,
                std::optional<node_moment> moment = {});
    void remove(std::size_t index);
    void set_for_everyone(std::size_t index, bool every) { points_[index].for_everyone = every; }

    bool concerns(std::string_view agent) const;
    /// Tell it each event of the agents that it `concerns`. A node that returns `running` counts as `starts`.
    void notice(const node_event& event, std::string_view agent, node_moment moment);
    /// Call after each tick: the first that was hit in it.
    std::optional<breakpoint_hit> take_hit();

private:
    struct placing {
        ai::tree tree;
        /// Beside `points_`: where each is in that tree.
        std::vector<const node_info*> nodes;
    };

    const placing& placed_in(const ai::tree& tree) const;
    bool matches(std::size_t index, const ai::tree& tree, node_id node, std::string_view agent,
                 std::optional<node_moment> moment) const;

    std::vector<breakpoint> points_;
    mutable std::vector<placing> placings_;
    /// The nodes that each agent has entered on its present tick.
    std::map<entity, std::vector<node_id>> entered_;
    std::optional<breakpoint_hit> hit_;
};

} // namespace vigil::ai
