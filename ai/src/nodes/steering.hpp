#pragma once

#include "load/node_source.hpp"
#include "nodes/visited.hpp"

// A node that only steers is no more than its `flow`. These take sets of agents through any flow.
namespace vigil::ai::detail {

using then = flow::then;

template <then OnFailure, then OnSuccess>
struct signpost {
    /// Those of the agents whose child's result sends them that way.
    static lanes bound_for(then way, lanes agents, outcome child) {
        return (OnFailure == way ? failed(agents, child) : 0) | (OnSuccess == way ? child.success : 0);
    }

    static const expression* opening_of(const node_source& source) {
        return OnFailure == then::fail && source.child_count() != 0 ? source.child(0).opening : nullptr;
    }
};

template <then OnFailure, then OnSuccess>
class steering_decorator final : public decorator<steering_decorator<OnFailure, OnSuccess>> {
    using sign = signpost<OnFailure, OnSuccess>;

public:
    explicit steering_decorator(node_source& source, const expression* gate = nullptr, bool rechecks = false)
        : rules_{{OnFailure, OnSuccess}, gate, rechecks} {
        this->is_check = source.has_only_checks();
        this->opening = gate != nullptr ? gate : sign::opening_of(source);
        if (gate != nullptr) {
            this->set_condition(*gate);
        }
    }

    const flow* steering() const override { return &rules_; }

    VIGIL_INLINE lanes before(block& where, lanes agents, outcome&) const {
        if (rules_.gate == nullptr) {
            return agents;
        }
        const lanes asked = rules_.rechecks_gate ? agents : this->entering(where, agents);
        const lanes refused = asked == 0 ? 0 : asked & ~decide(*rules_.gate, where, asked);
        cut_short(*this, where, refused & where[this->running]);
        return agents & ~refused;
    }

    VIGIL_INLINE outcome after(block& where, lanes agents, outcome child) const {
        // Having let its child through does not explain how that child ended.
        if ((agents & where.watched) != 0) [[unlikely]] {
            where.noted->drop(agents & ~child.running);
        }
        return {sign::bound_for(then::succeed, agents, child), child.running};
    }

    outcome tick_opened(block& where, lanes agents) const override {
        const node& child = *this->children.front();
        return after(where, agents,
                     rules_.gate != nullptr ? run_unattended(child, where, agents)
                                            : run_opened(child, where, agents));
    }

private:
    flow rules_;
};

/// It goes on to its next child after one result, and ends with the other.
template <then OnFailure, then OnSuccess>
class steering_composite final : public visited<steering_composite<OnFailure, OnSuccess>> {
    using sign = signpost<OnFailure, OnSuccess>;
    /// A selector tries again what may take over. A sequence tries again only checks, which must still hold.
    static constexpr bool probes = OnFailure == then::go_on;

public:
    /// `retries(child)` says whether that child is tried again while a later one is running.
    template <class Retries>
    steering_composite(node_source& source, Retries retries) : rules_{{OnFailure, OnSuccess}} {
        this->is_check = source.has_only_checks();
        this->opening = sign::opening_of(source);
        for (std::uint32_t child = 0; child < source.child_count(); ++child) {
            rules_.retries.push_back(retries(child) ? ~lanes{0} : 0);
        }
    }

    const flow* steering() const override { return &rules_; }

    outcome tick(block& where, lanes agents) const override {
        if ((agents & where.attended) != 0) [[unlikely]] {
            return tick_attended(where, agents);
        }
        return walk_on(where, {agents, resuming(*this, where, agents)});
    }

    outcome tick_opened(block& where, lanes agents) const override {
        walk state(agents, 0);
        state.take(*this, where, agents, run_opened(*this->children.front(), where, agents));
        return walk_on(where, state);
    }

    /// How far the agents have got.
    class walk {
    public:
        walk(lanes agents, lanes resumed) : ahead_(resumed), active_(agents & ~resumed) {}

        /// Moves to the next child that anybody is due at.
        VIGIL_INLINE bool next(const steering_composite& self, const block& where, child_call& call) {
            for (; (active_ | ahead_) != 0 && child_ < self.child_count(); ++child_) {
                const lanes due = ahead_ & (where[self.child_running[child_]] | self.rules_.retries[child_]);
                ahead_ &= ~where[self.child_running[child_]];
                call = {child_, active_ | due};
                if (call.agents != 0) {
                    return true;
                }
            }
            return false;
        }

        VIGIL_INLINE void open(probe& trial, const steering_composite& self, block& where, lanes agents) const {
            if (probes) {
                trial.open(where, self, *self.children[child_], ahead_ & agents);
            }
        }

        VIGIL_INLINE void close(const probe& trial, block& where, outcome child) {
            if (probes) {
                assign(ahead_, trial.agents, trial.close(where, child));
            }
        }

        VIGIL_INLINE void take(const steering_composite& self, block& where, lanes agents, outcome child) {
            ++child_;
            result_ |= {sign::bound_for(then::succeed, agents, child), child.running};
            const lanes going_on = sign::bound_for(then::go_on, agents, child);
            if (const lanes broken = probes ? 0 : ahead_ & agents & ~going_on) [[unlikely]] {
                ahead_ &= ~broken;
                cut_short(self, where, broken);
            }
            active_ = going_on & ~ahead_;
        }

        outcome finish() const { return {OnSuccess == then::go_on ? active_ : result_.success, result_.running}; }

    private:
        /// The agents whose running child is still to come, and those that go on to the next child.
        lanes ahead_;
        lanes active_;
        outcome result_;
        std::uint32_t child_ = 0;
    };

    class visit {
    public:
        visit(const steering_composite& self, block& where, lanes agents)
            : self_(self), where_(where), walk_(agents, resuming(self, where, agents)) {}

        bool next(child_call& call) {
            const bool goes_on = walk_.next(self_, where_, call);
            if (goes_on) {
                walk_.open(trial_, self_, where_, call.agents);
            }
            return goes_on;
        }

        void take(child_call call, outcome child) {
            walk_.close(trial_, where_, child);
            walk_.take(self_, where_, call.agents, child);
        }

        outcome finish() const { return walk_.finish(); }

    private:
        const steering_composite& self_;
        block& where_;
        walk walk_;
        probe trial_{};
    };

private:
    /// As a `visit` would, but with the walk in registers, and with no call to a child that refuses everybody.
    template <bool IsAttended = false>
    VIGIL_INLINE outcome walk_on(block& where, walk state) const {
        for (child_call call; state.next(*this, where, call);) {
            const node& child = *this->children[call.child];
            const bool opens = !IsAttended && child.opening != nullptr && (call.agents & where[child.running]) == 0;
            const lanes admitted = opens ? child.opening->test(where, call.agents) : call.agents;
            if (admitted == 0) {
                state.take(*this, where, call.agents, {});
                continue;
            }
            probe trial;
            state.open(trial, *this, where, admitted);
            const outcome result = IsAttended ? run(child, where, admitted)
                                   : opens    ? run_opened(child, where, admitted)
                                              : run_unattended(child, where, admitted);
            state.close(trial, where, result);
            state.take(*this, where, call.agents, result);
        }
        return state.finish();
    }

    VIGIL_NOINLINE outcome tick_attended(block& where, lanes agents) const {
        return walk_on<true>(where, {agents, resuming(*this, where, agents)});
    }

    flow rules_;
};

} // namespace vigil::ai::detail
