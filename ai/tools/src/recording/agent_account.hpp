#pragma once

#include "recording/format.hpp"

#include <vigil/ai/journal.hpp>

#include <span>

namespace vigil::ai::vtrace {

/// One recorded agent's nodes, as a journal would have kept them. Times are its population's own.
class agent_account final : public tick_account {
public:
    explicit agent_account(ai::tree behaviour) : tree_(std::move(behaviour)), nodes_(tree_.nodes().size()) {}

    /// These come before the tick that they are of. The words of reasons must outlive it.
    void void_details(node_id node);
    void take_reason(node_id node, const reason& why, double now);
    void take_state(node_id node, node_state state, double now);
    void take_abort(node_id node, const reason& why, bool after_its_tick, double now);
    void take_tick(std::span<const results> all, unsigned lane, double now);

    bool has_ticked() const { return ticks_ > 0; }
    /// With a note where the values in it are older than the tick. `shift` makes the recording's time.
    explanation explain(node_id node, const namer& names, double shift) const;

    const ai::tree& tree() const override { return tree_; }
    node_record record(node_id node) const override;
    bool is_fresh(node_id node) const override;
    node_state inspect(node_id node) const override;

private:
    struct kept_node {
        node_record record;
        /// What each tick gives, until the recording says otherwise.
        reason standing;
        double standing_since = 0;
        node_state state;
        double state_since = 0;
        std::uint64_t aborted_in = 0;
        bool aborted_after_tick = false;
    };

    ai::tree tree_;
    std::vector<kept_node> nodes_;
    std::uint64_t ticks_ = 0;
    double now_ = 0;
};

} // namespace vigil::ai::vtrace
