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

    /// All that a tick needs of a child, side by side.
    struct arm {
        quick_test opening;
        const node* child;
        lanes retried;
        flag running;
    };

public:
    /// `retries(child)` says whether that child is tried again while a later one is running.
    template <class Retries>
    steering_composite(node_source& source, Retries retries) : rules_{{OnFailure, OnSuccess}} {
        this->is_check = source.has_only_checks();
        this->opening = sign::opening_of(source);
        for (std::uint32_t index = 0; index < source.child_count(); ++index) {
            const node& child = source.child(index);
            rules_.retries.push_back(retries(index) ? ~lanes{0} : 0);
            arms_.push_back({child.opening != nullptr ? child.opening->compiled_test() : quick_test{}, &child,
                             rules_.retries.back(), child.running});
            starts_over_ = starts_over_ && rules_.retries.back() != 0;
        }
    }

    const flow* steering() const override { return &rules_; }

    outcome tick(block& where, lanes agents) const override {
        if ((agents & where.attended) != 0) [[unlikely]] {
            return tick_attended(where, agents);
        }
        const lanes resumed = starts_over_ ? agents & where[this->running] : resuming(*this, where, agents);
        return walk_on(where, {*this, agents, resumed});
    }

    outcome tick_opened(block& where, lanes agents) const override {
        if (arms_.size() == 2 && arms_[0].child->bare_test != nullptr) {
            return run_unattended(*arms_[1].child, where, agents);
        }
        return walk_opened(where, agents);
    }

    /// How far the agents have got.
    class walk {
    public:
        walk(const steering_composite& self, lanes agents, lanes resumed)
            : at(self.arms_.data()), ahead_(resumed), active_(agents & ~resumed) {}

        /// Moves to the next child that anybody is due at, and returns them.
        VIGIL_INLINE lanes next(const steering_composite& self, const block& where) {
            for (; (active_ | ahead_) != 0 && at != self.arms_.data() + self.arms_.size(); ++at) {
                const lanes resumed = where[at->running];
                const lanes due = active_ | (ahead_ & (resumed | at->retried));
                ahead_ &= ~resumed;
                if (due != 0) {
                    return due;
                }
            }
            return 0;
        }

        VIGIL_INLINE void open(probe& trial, const steering_composite& self, block& where,
                               lanes agents) const {
            trial.agents = probes ? ahead_ & agents : 0;
            if (trial.agents != 0) {
                trial.open(where, self, *at->child, trial.agents);
            }
        }

        VIGIL_INLINE void close(const probe& trial, block& where, outcome child) {
            if (probes && trial.agents != 0) {
                assign(ahead_, trial.agents, trial.close(where, child));
            }
        }

        VIGIL_INLINE void take(const steering_composite& self, block& where, lanes agents, outcome child) {
            ++at;
            result_ |= {sign::bound_for(then::succeed, agents, child), child.running};
            const lanes going_on = sign::bound_for(then::go_on, agents, child);
            if (const lanes broken = probes ? 0 : ahead_ & agents & ~going_on) [[unlikely]] {
                ahead_ &= ~broken;
                cut_short(self, where, broken);
            }
            active_ = going_on & ~ahead_;
        }

        outcome finish() const {
            return {OnSuccess == then::go_on ? active_ : result_.success, result_.running};
        }

        const arm* at;

    private:
        /// The agents whose running child is still to come, and those that go on to the next child.
        lanes ahead_;
        lanes active_;
        outcome result_;
    };

    class visit {
    public:
        visit(const steering_composite& self, block& where, lanes agents)
            : self_(self), where_(where), walk_(self, agents, resuming(self, where, agents)) {}

        bool next(child_call& call) {
            call.agents = walk_.next(self_, where_);
            call.child = static_cast<std::uint32_t>(walk_.at - self_.arms_.data());
            walk_.open(trial_, self_, where_, call.agents);
            return call.agents != 0;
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
    /// As a `visit` would, but with the walk in registers, and with no call to a child that refuses
    /// everybody.
    template <bool IsAttended = false>
    VIGIL_INLINE outcome walk_on(block& where, walk state) const {
        while (const lanes due = state.next(*this, where)) {
            const arm& at = *state.at;
            const bool opens = !IsAttended && at.opening.those != nullptr && (due & where[at.running]) == 0;
            const lanes admitted = opens ? at.opening.those(at.opening, where, due) : due;
            if (admitted == 0) {
                state.take(*this, where, due, {});
                continue;
            }
            probe trial;
            state.open(trial, *this, where, admitted);
            const outcome result = IsAttended ? run(*at.child, where, admitted)
                                   : opens    ? run_opened(*at.child, where, admitted)
                                              : run_unattended(*at.child, where, admitted);
            state.close(trial, where, result);
            state.take(*this, where, due, result);
        }
        return state.finish();
    }

    VIGIL_NOINLINE outcome walk_opened(block& where, lanes agents) const {
        walk state(*this, agents, 0);
        state.take(*this, where, agents, run_opened(*state.at->child, where, agents));
        return walk_on(where, state);
    }

    VIGIL_NOINLINE outcome tick_attended(block& where, lanes agents) const {
        return walk_on<true>(where, {*this, agents, resuming(*this, where, agents)});
    }

    std::vector<arm> arms_;
    /// It is a selector that tries every child again, and so need not make sure that one of them is running.
    bool starts_over_ = probes;
    flow rules_;
};

} // namespace vigil::ai::detail
