#pragma once

#include "load/node_source.hpp"

namespace vigil::ai::detail {

/// Warns of trees that are valid but almost surely not meant. It is shown each node as it is built, so
/// children come before their parents.
class advisor {
public:
    explicit advisor(const program& code) : code_(code) {}

    void consider(const node_source& source);
    /// Once all nodes are built. A value of the wrong type is an error.
    void check_signals(json::diagnostics& problems);
    /// Call it only for a tree with no errors.
    void report(json::diagnostics& problems) const { problems.add(found_); }

private:
    /// What may happen at a node, as far as can be told without running it.
    struct prospects {
        bool may_succeed = true;
        bool may_fail = true;
        /// An action that is entered on the node's first tick, and may finish on it.
        node_id quick_action = no_node;
        /// Whether a condition comes before that action.
        bool is_guarded = false;
        /// Such an action that a condition follows.
        node_id hasty_action = no_node;
        bool may_finish_at_once = true;
        /// A node of the host's that alone keeps it from being a check.
        node_id spoiler = no_node;
    };

    static prospects of_leaf(const node_source& source);
    prospects of_decorator(const node_source& source);
    prospects of_ordered(const node_source& source, bool is_sequence);
    void check_probes(const node_source& source);
    node_id spoiler_of(const node_source& source) const;
    void check_rechecks(const node_source& source);
    void check_scores(const node_source& source);
    void check_nesting(const node_source& source);
    void never_runs(node_id node, const std::string& cause);

    const program& code_;
    std::vector<prospects> prospects_;
    json::diagnostics found_;
};

} // namespace vigil::ai::detail
