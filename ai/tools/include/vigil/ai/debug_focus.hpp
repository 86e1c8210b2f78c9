#pragma once

#include <vigil/ai/live_target.hpp>

namespace vigil::ai {

/// What a debugger's panels share: the selected agent of a target, and the chosen node of its tree.
class debug_focus {
public:
    /// The target must outlive this.
    explicit debug_focus(debug_target& target) : target_(target) {}

    /// Call after the target has moved on, before anything else here. True if it stopped at a breakpoint.
    bool update();
    debug_target& target() const { return target_; }

    /// Unset while the target is at a moment at which that agent is not there.
    entity selected() const { return has_selection() ? selected_ : entity{}; }
    bool has_selection() const { return selected_.is_set() && target_.tree_of(selected_) != nullptr; }
    void select(entity self);
    /// False if no agent has that name.
    bool select(std::string_view name);
    /// The live agent before (-1) or after (1) the selected one.
    void select_next(int direction);

    /// These are of the selected agent, and need one.
    const ai::tree& tree() const { return *target_.tree_of(selected_); }
    std::string name() const { return target_.name_of(selected_); }
    bool is_live() const { return target_.is_live(selected_); }
    bool is_running(node_id node) const { return is_live() && target_.is_running(selected_, node); }
    node_state inspect(node_id node) const {
        return is_live() ? target_.inspect(selected_, node) : node_state{};
    }
    node_record record(node_id node) const { return target_.account(selected_).record(node); }
    bool is_fresh(node_id node) const { return target_.account(selected_).is_fresh(node); }
    bool is_restarting(node_id node) const {
        return is_fresh(node) && record(node).restarts >= journal::restart_limit;
    }
    /// Since something last happened to the node.
    double seconds_since(node_id node) const { return target_.clock().now - record(node).time; }
    active_branch branch() const;
    explanation why(node_id node) const;
    /// The reason of its last result alone, which may be empty.
    phrase reason(node_id node) const;

    /// It is found again when the tree changes.
    std::optional<node_id> chosen() const;
    void choose(std::optional<node_id> node);

    /// These pause first.
    void seek(double time);
    void step(int ticks);
    void step_second(int direction);
    /// Goes to where the selected agent last (-1) or next (1) changed its branch.
    void seek_decision(int direction);

    /// While it is still paused where a breakpoint stopped it, which one: "north’s Attack starts".
    std::optional<std::string> breakpoint_reached() const;

private:
    struct choice {
        ai::tree tree;
        node_id node;
    };

    debug_target& target_;
    entity selected_;
    /// After a restart, perhaps of an edited level, the agent of this name is selected again.
    std::string selected_name_;
    mutable std::optional<choice> chosen_;
    std::optional<double> stopped_at_;
    std::string stopped_by_;
};

} // namespace vigil::ai
