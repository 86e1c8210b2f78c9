#include "recording/agent_account.hpp"

#include <vigil/text.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai::vtrace {

void agent_account::void_details(node_id node) {
    nodes_[node].standing = {};
    nodes_[node].state = {};
}

void agent_account::take_reason(node_id node, const reason& why, double now) {
    nodes_[node].standing = why;
    nodes_[node].standing_since = now;
}

void agent_account::take_state(node_id node, node_state state, double now) {
    const auto is_stranger = [&](node_id child) { return tree_[child].parent != node; };
    if (state.step > (state.order.empty() ? tree_[node].children.size() : state.order.size()) ||
        std::any_of(state.order.begin(), state.order.end(), is_stranger) ||
        (!state.utilities.empty() &&
         !std::ranges::equal(state.utilities, tree_[node].children, {}, &utility_state::child))) {
        return;
    }
    nodes_[node].state = std::move(state);
    nodes_[node].state_since = now;
}

void agent_account::take_abort(node_id node, const reason& why, bool after_its_tick, double now) {
    kept_node& kept = nodes_[node];
    kept.record.last = node_record::ending::aborted;
    kept.record.time = now;
    kept.record.reason = why;
    kept.record.tick = ticks_ + 1;
    // A node is forced by aborting and entering it, which is no fault of the tree's.
    kept.aborted_in = why.cause == cause::forced ? 0 : ticks_ + 1;
    kept.aborted_after_tick = after_its_tick;
}

void agent_account::take_tick(std::span<const results> all, unsigned lane, double now) {
    using detail::has;
    using enum node_record::ending;
    ++ticks_;
    now_ = now;
    const std::vector<node_info>& infos = tree_.nodes();
    for (node_id node = 0; node < all.size();
         node = has(all[node].ticked, lane) ? node + 1 : infos[node].end) {
        kept_node& kept = nodes_[node];
        node_record& record = kept.record;
        const bool ended_by_abort = std::exchange(kept.aborted_after_tick, false) && record.tick == ticks_;
        if (!has(all[node].ticked, lane)) {
            continue;
        }
        const bool entered = has(all[node].entered, lane);
        record.restarts = entered && kept.aborted_in == ticks_ && !ended_by_abort ? record.restarts + 1 : 0;
        if (entered) {
            record.entered_at = now;
            ++record.entries;
        }
        if (!ended_by_abort) {
            record.last = has(all[node].running, lane)     ? running
                          : has(all[node].succeeded, lane) ? success
                                                           : failure;
            record.time = now;
            record.reason = kept.standing;
            record.tick = ticks_;
        }
    }
}

node_record agent_account::record(node_id node) const {
    return nodes_[node].record;
}

bool agent_account::is_fresh(node_id node) const {
    const node_record& record = nodes_[node].record;
    return record.last != node_record::ending::never && record.tick >= ticks_;
}

node_state agent_account::inspect(node_id node) const {
    const kept_node& kept = nodes_[node];
    node_state state = is_fresh(node) ? kept.state : node_state{};
    state.running = is_fresh(node) && kept.record.last == node_record::ending::running;
    if (state.timer) {
        state.timer->left = std::max(0.0, state.timer->left - (now_ - kept.state_since));
    }
    return state;
}

explanation agent_account::explain(node_id node, const namer& names, double shift) const {
    explanation why = ai::explain(*this, node, names);
    // The values are stale if the words would be others without the reasons that are older than the tick.
    double oldest = now_;
    agent_account without = *this;
    for (node_id each = 0; each < nodes_.size(); ++each) {
        const kept_node& kept = nodes_[each];
        const cause kind = kept.record.reason.cause;
        const bool is_timer = kind == cause::waiting || kind == cause::cooling_down || kind == cause::unlucky;
        if (is_fresh(each) && kept.record.reason == kept.standing && !kept.standing.empty() && !is_timer &&
            kept.standing_since < now_) {
            without.nodes_[each].record.reason = {};
            oldest = std::min(oldest, kept.standing_since);
        }
    }
    if (oldest < now_ && to_string(ai::explain(without, node, names)) != to_string(why)) {
        why.detail += " (values as of " + short_number(oldest + shift) + " s)";
    }
    return why;
}

} // namespace vigil::ai::vtrace
