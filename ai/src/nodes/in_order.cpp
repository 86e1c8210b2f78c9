// The composites that take their children in file order.
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

namespace vigil::ai::detail {
namespace {

enum class order_kind { sequence, selector, reactive_sequence };

template <order_kind Kind>
class in_order_node final : public visited<in_order_node<Kind>> {
public:
    explicit in_order_node(node_source& source) { this->is_check = source.has_only_checks(); }

    bool retries(std::uint32_t child) const {
        return Kind == order_kind::reactive_sequence && this->children[child]->is_check;
    }

    std::optional<flow> steering() const override {
        flow rules;
        rules.after[Kind == order_kind::selector ? 0 : 1] = flow::then::go_on;
        for (std::uint32_t child = 0; child < this->child_count(); ++child) {
            rules.retries.push_back(retries(child));
        }
        return rules;
    }

    class visit {
    public:
        visit(const in_order_node& self, block& where, lanes agents)
            : self_(self), where_(where), ahead_(resuming(self, where, agents)), active_(agents & ~ahead_) {}

        bool next(child_call& call) {
            for (; (active_ | ahead_) != 0 && child_ < self_.child_count(); ++child_) {
                const lanes resumed = ahead_ & where_[self_.child_running[child_]];
                ahead_ &= ~resumed;
                call = {child_, active_ | resumed};
                if (self_.retries(child_)) {
                    call.agents |= ahead_;
                }
                if (call.agents != 0) {
                    return true;
                }
            }
            return false;
        }

        void take(child_call call, outcome child) {
            ++child_;
            result_.running |= child.running;
            if constexpr (Kind == order_kind::selector) {
                result_.success |= child.success;
                active_ = failed(call.agents, child);
            } else {
                active_ = child.success & ~ahead_;
            }
            if constexpr (Kind == order_kind::reactive_sequence) {
                const lanes broken = ahead_ & call.agents & ~child.success;
                ahead_ &= ~broken;
                cut_short(self_, where_, broken);
            }
        }

        outcome finish() const {
            return {Kind == order_kind::selector ? result_.success : active_, result_.running};
        }

    private:
        const in_order_node& self_;
        block& where_;
        /// The agents whose running child is still to come, and those that go on to the next child.
        lanes ahead_;
        lanes active_;
        outcome result_;
        std::uint32_t child_ = 0;
    };
};

class reactive_selector_node final : public visited<reactive_selector_node> {
public:
    explicit reactive_selector_node(node_source& source) {
        is_check = source.has_only_checks();
        probes = true;
        for (const settings& child : source.child_settings()) {
            may_preempt_.push_back(child.is_on("preempts") ? ~lanes{0} : 0);
        }
    }

    std::optional<flow> steering() const override {
        return flow{.after = {flow::then::go_on, flow::then::succeed},
                    .retries = {may_preempt_.begin(), may_preempt_.end()}};
    }

    class visit {
    public:
        visit(const reactive_selector_node& self, block& where, lanes agents)
            : self_(self), where_(where), undecided_(agents), ahead_(resuming(self, where, agents)) {}

        bool next(child_call& call) {
            for (; undecided_ != 0 && child_ < self_.child_count(); ++child_) {
                ahead_ &= ~where_[self_.child_running[child_]];
                call = {child_, undecided_ & (~ahead_ | self_.may_preempt_[child_])};
                if (call.agents != 0) {
                    probe_.open(where_, self_, *self_.children[child_], ahead_ & call.agents);
                    return true;
                }
            }
            return false;
        }

        void take(child_call, outcome child) {
            ++child_;
            assign(ahead_, probe_.agents, probe_.close(where_, child));
            result_ |= child;
            undecided_ &= ~(child.success | child.running);
        }

        outcome finish() const { return result_; }

    private:
        const reactive_selector_node& self_;
        block& where_;
        lanes undecided_;
        /// The agents whose running child is still to come, and has not been aborted.
        lanes ahead_;
        outcome result_;
        probe probe_{};
        std::uint32_t child_ = 0;
    };

private:
    std::vector<lanes> may_preempt_;
};

} // namespace

void declare_in_order_composites(type_list& types) {
    using enum node_kind;
    node_type& sequence = declare<in_order_node<order_kind::sequence>>(
        types, composite, "sequence",
        "Runs its children in order until one fails. Resumes at the running child.",
        {declared("resume", parameter_kind::flag,
                  "If true, the entry after an abort goes straight to the child that was running.", false)});
    sequence.traits = {.only_looks = true,
                       .only_arranges = true,
                       .order = child_order::in_turn,
                       .stops_at = stop_rule::failure};
    sequence.build = [](node_source& source) {
        return source.is_on("resume") ? build_resuming_sequence(source)
                                      : std::make_unique<in_order_node<order_kind::sequence>>(source);
    };
    declare<in_order_node<order_kind::selector>>(
        types, composite, "selector",
        "Tries its children in order until one succeeds. Resumes at the running child.")
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::success};
    declare<in_order_node<order_kind::reactive_sequence>>(
        types, composite, "reactive_sequence",
        "A sequence that ticks its earlier checks again before it resumes. If one fails, it aborts the "
        "running child and fails.")
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .rechecks = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::failure};
    declare<reactive_selector_node>(
        types, composite, "reactive_selector",
        "A selector that starts at its first child on every tick, so that an earlier child can pre-empt the "
        "running one.",
        {},
        {declared("preempts", parameter_kind::flag,
                  "If false, this child is passed over while a later one is running.", true)})
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .probes = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::success};
}

} // namespace vigil::ai::detail
