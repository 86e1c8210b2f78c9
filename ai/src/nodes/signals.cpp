// The nodes that raise signals and that wait for them.
#include "core/hash.hpp"
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"
#include "pool/pool.hpp"

namespace vigil::ai::detail {
namespace {

class interrupt_node final : public decorator<interrupt_node>, signal_receiver {
public:
    explicit interrupt_node(node_source& source)
        : signal_(source.text("signal")), when_(source.formula("when")),
          succeeds_(source.choice("result") == 0), marked_(source.own_flag()),
          into_(source.field("into") ? source.key("into") : nullptr) {
        if (into_ != nullptr) {
            ticking_ = {source.reserve({.is_saved = false})};
        }
        source.listen(signal_, *this, 0, into_);
    }

    phrase describe(const reason&, const wording&) const override {
        return "interrupted by the signal " + json::quote(signal_);
    }

    /// One that is not running forgets the mark on entry.
    lanes receive(const block& where, lanes agents, std::uint32_t) const override {
        where[marked_] |= agents;
        return into_ == nullptr ? 0 : agents & (where[running] | where[ticking_]);
    }

    lanes before(block& where, lanes agents, outcome& result) const {
        lanes stopped = agents & where[marked_] & where[running];
        where[marked_] &= ~agents;
        if (stopped != 0) {
            stopped = when_.test(where, stopped);
            give_reason(where, stopped, cause::interrupted);
            cut_short(*this, where, stopped);
            result.success = succeeds_ ? stopped : 0;
        }
        if (into_ != nullptr) {
            where[ticking_] |= agents & ~stopped;
        }
        return agents & ~stopped;
    }

    outcome after(block& where, lanes agents, outcome child) const {
        if (into_ != nullptr) {
            where[ticking_] &= ~agents;
        }
        return child;
    }

private:
    std::string signal_;
    const expression& when_;
    bool succeeds_;
    flag marked_;
    const expression* into_;
    /// Set during the child's tick, the first of which comes before this node counts as running.
    flag ticking_;
};

class on_signal_node final : public decorator<on_signal_node>, signal_receiver {
public:
    explicit on_signal_node(node_source& source)
        : signal_(source.text("signal")), when_(source.formula("when")), restarts_(source.is_on("restart")),
          mark_{{source.reserve({.role = text_cell(signal_)})}, source.own_flag()}, busy_(source.own_flag()) {
        if (!source.is_on("keep")) {
            source.code().fading_marks.push_back(mark_);
        }
        source.listen(signal_, *this, 0, source.field("into") ? source.key("into") : nullptr);
        reason_values = 1;
    }

    phrase describe(const reason& why, const wording&) const override {
        if (why.cause == cause::interrupted) {
            return "started afresh by the signal " + json::quote(signal_);
        }
        return "the signal " + json::quote(signal_) + (why.values[0] != 0 ? " is masked" : " has not come");
    }

    lanes receive(const block& where, lanes agents, std::uint32_t) const override {
        const lanes heeding = restarts_ ? agents : agents & ~where[busy_];
        where[mark_.marked] |= heeding;
        where[mark_.is_old] &= ~heeding;
        return heeding;
    }

    lanes before(block& where, lanes agents, outcome&) const {
        const lanes marked = agents & where[mark_.marked];
        where[mark_.marked] &= ~agents;
        const lanes started = marked == 0 ? 0 : when_.test(where, marked);
        const lanes refused = entering(where, agents) & ~started;
        give_reason(where, refused, cause::no_signal,
                    [&](unsigned lane) { return details{{marked >> lane & 1}}; });
        if (const lanes again = started & where[running]) {
            give_reason(where, again, cause::interrupted);
            cut_short(*this, where, again);
        }
        where[busy_] |= started;
        return agents & ~refused;
    }

    outcome after(block& where, lanes agents, outcome child) const {
        assign(where[busy_], agents, child.running);
        return child;
    }

    void aborted(block& where, lanes agents) const override { where[busy_] &= ~agents; }

private:
    std::string signal_;
    const expression& when_;
    bool restarts_;
    /// A patch that changes the signal drops the mark.
    fading_mark mark_;
    /// From the start of its child's first tick to its end.
    flag busy_;
};

class signal_node final : public node {
public:
    explicit signal_node(node_source& source)
        : reach_(static_cast<scope>(source.choice("to"))),
          value_(source.field("value") ? &source.formula("value") : nullptr),
          letter_(value_ ? letter_of(source.text("signal"), 0, value_->type)
                         : letter_of(source.text("signal"))) {
        source.code().senders.push_back({source.id(), source.text("signal"), value_, reach_ == scope::agent});
    }

    outcome tick(block& where, lanes agents) const override {
        enter_action(where, agents);
        if (value_ == nullptr && reach_ == scope::agent) {
            raise_signal(where, agents, letter_);
            return {agents};
        }
        for (const unsigned lane : each(agents)) {
            letter sent = letter_;
            sent.value = value_ ? storable(evaluate_one(*value_, where, lane), value_->type) : 0;
            if (reach_ == scope::agent) {
                raise_signal(where, only(lane), sent);
            } else {
                post_signal(*where.owner, reach_ == scope::group ? where.groups()[lane] : every_group, sent);
            }
        }
        return {agents};
    }

private:
    scope reach_;
    const expression* value_;
    letter letter_;
};

} // namespace

void declare_signal_nodes(type_list& types) {
    parameter_info signal = declared("signal", parameter_kind::text, "The signal's name.");
    signal.refers_to = reference::signal;
    const parameter_info into =
        declared("into", parameter_kind::key, "The key that gets the value which the signal carries.",
                 may_be_left_out);
    const parameter_info when =
        boolean_parameter("when", "While this is false, the signal is masked and dropped.", true);
    parameter_info result = declared("result", parameter_kind::choice, "What it then returns.", "failure");
    result.choices = {"success", "failure"};
    parameter_info to =
        declared("to", parameter_kind::choice,
                 "Who gets it. A group or the world gets it on its next tick, the sender too.", "self");
    to.choices = {"self", "group", "world"};

    declare<interrupt_node>(types, node_kind::decorator, "interrupt",
                            "Aborts its child on the tick after a signal reaches it.",
                            {signal, result, when, into});
    node_type& starter = declare<on_signal_node>(
        types, node_kind::decorator, "on_signal",
        "Fails until a signal comes, and then runs its child to its end.",
        {signal, into, when,
         declared(
             "keep", parameter_kind::flag,
             "If true, a signal waits until this node is reached; if false, only for the agent's next tick.",
             false),
         declared("restart", parameter_kind::flag,
                  "If true, a signal starts a running child afresh; if false, it is dropped.", false)});
    starter.traits = {.tests = true, .throttles = true};
    starter.gives_way = true;
    declare<signal_node>(
        types, node_kind::action, "signal", "Raises a signal and succeeds.",
        {signal, declared("value", parameter_kind::expression, "What it carries.", may_be_left_out), to})
        .traits = {.never_fails = true};
}

} // namespace vigil::ai::detail
