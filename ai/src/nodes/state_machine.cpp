#include "core/hash.hpp"
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"
#include "pool/signals.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace vigil::ai::detail {
namespace {

/// A state has a bit for each in which signals are marked.
constexpr std::uint32_t max_transitions = 64;

const json::name_list ending_words{"success", "failure"};

json::shape transitions_shape() {
    namespace shapes = json::shapes;
    return shapes::list(shapes::record(
        {{"to", shapes::string(), "The name of the next state.", {}, true},
         {"when", shapes::either({shapes::string(), shapes::boolean()}), "A condition that must hold."},
         {"signal", shapes::string(), "A signal that must have come."},
         {"into", shapes::string(), "The key that gets the value which the signal carries."},
         {"on", shapes::choice(ending_words), "How the state must have finished."},
         {"note", shapes::string(), "A remark for readers."}}));
}

struct transition {
    std::uint32_t to = 0;
    const expression* when = nullptr;
    /// Its bit in the state's marks, if it needs a signal.
    std::optional<std::uint32_t> mark;
    std::optional<status> on;
    /// What it needs besides `when`: "on success".
    std::string event;

    /// A reason's last value says which transition it was, and the others may hold what `when` compared.
    bool has_evidence() const { return when != nullptr && evidence_size(*when) < reason::most_values; }
};

class state_machine_node final : public visited<state_machine_node>, signal_receiver {
public:
    explicit state_machine_node(node_source& source)
        : current_(source.flag_for_each_child()), bound_for_(source.flag_for_each_child()),
          called_(source.scratch_flag_for_each_child()) {
        name_states(source);
        for (std::uint32_t state = 0; state < source.child_count(); ++state) {
            read_transitions(source, state);
        }
        // The bits would mean other signals after a patch that changed the list of them, which so drops them.
        marks_ = {source.reserve(
            {.layout = &layout_of<std::uint64_t>(), .per_child = true, .role = signals_hash_})};
        warn_of_unreachable(source);
        reason_values = reason::most_values;
    }

    lanes receive(const block& where, lanes agents, std::uint32_t index) const override {
        const std::uint32_t state = index / max_transitions;
        agents &= where[current_[state]];
        for (const unsigned lane : each(agents)) {
            where[marks_[state]][lane] |= std::uint64_t{1} << index % max_transitions;
        }
        return agents;
    }

    void aborted(block& where, lanes agents) const override {
        for (std::uint32_t state = 0; state < child_count(); ++state) {
            leave(where, state, agents & where[current_[state]]);
            where[bound_for_[state]] &= ~agents;
        }
    }

    void inspect(const block& where, unsigned lane, node_state& described) const override {
        for (std::uint32_t state = 0; state < child_count(); ++state) {
            if (has(where[current_[state]] | where[bound_for_[state]], lane)) {
                described.step = state;
            }
        }
    }

    phrase describe(const reason& why, const wording& words) const override {
        const auto state = static_cast<std::size_t>(why.values.back() / max_transitions);
        const auto index = static_cast<std::size_t>(why.values.back() % max_transitions);
        if (state >= transitions_.size() || index >= transitions_[state].size()) {
            return {};
        }
        const transition& way = transitions_[state][index];
        phrase text = (way.on ? "goes from " : "went from ") + words.node_name(children[state]->id) + " to " +
                      words.node_name(children[way.to]->id) + (way.event.empty() ? "" : ' ' + way.event);
        if (way.has_evidence()) {
            text += ", as " + describe_evidence(
                                  *way.when,
                                  {.cause = cause::condition_true, .values = why.values, .words = why.words},
                                  words.names);
        } else if (way.when != nullptr) {
            text += " when " + phrase(std::string(way.when->text), phrase::role::code);
        }
        return text;
    }

    class visit {
    public:
        visit(const state_machine_node& self, block& where, lanes agents)
            : self_(self), where_(where), calls_(self, where, self.called_) {
            // Those in no state are entering, or a reload has taken theirs away.
            lanes astray = agents;
            for (std::uint32_t state = 0; state < self.child_count() && astray != 0; ++state) {
                const lanes arriving = astray & where[self.bound_for_[state]];
                const lanes inside = astray & where[self.current_[state]];
                astray &= ~(arriving | inside);
                where[self.bound_for_[state]] &= ~arriving;
                enter(state, arriving);
                if (inside != 0) {
                    go_on(state, inside);
                }
            }
            enter(0, astray);
        }

        bool next(child_call& call) { return calls_.next(call); }

        void take(child_call call, outcome child) {
            result_.running |= child.running;
            lanes finished = call.agents & ~child.running;
            self_.leave(where_, call.child, finished);
            if (where_.watched != 0) {
                where_.noted->drop(finished);
            }
            const std::vector<transition>& ways = self_.transitions_[call.child];
            for (std::uint32_t index = 0; index < ways.size() && finished != 0; ++index) {
                const transition& way = ways[index];
                const lanes ended_so =
                    finished & (way.on == status::success ? child.success : ~child.success);
                const lanes taking = way.on ? holding(call.child, index, ended_so) : 0;
                where_[self_.bound_for_[way.to]] |= taking;
                result_.running |= taking;
                finished &= ~taking;
            }
            result_.success |= finished & child.success;
        }

        outcome finish() const { return result_; }

    private:
        void enter(std::uint32_t state, lanes agents) {
            if (agents != 0) {
                where_[self_.current_[state]] |= agents;
                calls_.send(state, agents);
            }
        }

        void go_on(std::uint32_t state, lanes staying) {
            const std::vector<transition>& ways = self_.transitions_[state];
            for (std::uint32_t index = 0; index < ways.size() && staying != 0; ++index) {
                if (const lanes leaving = ways[index].on ? 0 : holding(state, index, staying)) {
                    staying &= ~leaving;
                    cut_short(self_, where_, leaving);
                    self_.leave(where_, state, leaving);
                    enter(ways[index].to, leaving);
                }
            }
            self_.leave(where_, state, staying);
            enter(state, staying);
        }

        /// The agents that take a transition, which becomes their reason.
        lanes holding(std::uint32_t state, std::uint32_t index, lanes agents) const {
            const transition& way = self_.transitions_[state][index];
            if (way.mark) {
                for (const unsigned lane : each(agents)) {
                    agents &= ~only_if(!has(where_[self_.marks_[state]][lane], *way.mark), lane);
                }
            }
            const bool wants_evidence = (agents & where_.explained) != 0 && way.has_evidence();
            lanes worded = 0;
            if (wants_evidence) {
                const lanes asked =
                    std::exchange(agents, test_with_evidence(*way.when, where_, agents, *where_.noted));
                worded = where_.noted->worded & agents & where_.explained;
                where_.noted->drop(asked);
            } else if (agents != 0 && way.when != nullptr) {
                agents = way.when->test(where_, agents);
            }
            give_reason(where_, agents, cause::transition, [&](unsigned lane) {
                details taken;
                for (unsigned slot = 0; wants_evidence && slot < evidence_size(*way.when); ++slot) {
                    taken.values[slot] = where_.noted->values[slot][lane];
                }
                taken.values.back() = state * max_transitions + index;
                return taken;
            });
            if (worded != 0) {
                where_.noted->worded |= worded;
            }
            return agents;
        }

        const state_machine_node& self_;
        block& where_;
        call_board calls_;
        outcome result_;
    };

private:
    void leave(block& where, std::uint32_t state, lanes agents) const {
        where[current_[state]] &= ~agents;
        for (const unsigned lane : each(signals_hash_ != 0 ? agents : 0)) {
            where[marks_[state]][lane] = 0;
        }
    }

    void name_states(node_source& source) {
        for (const settings& state : source.child_settings()) {
            const std::string& name = names_.emplace_back(state.field("name").raw().string());
            if (name.empty()) {
                state.field("name").error("a state needs a name",
                                          "give it one, so that transitions can lead to it");
            } else if (!numbers_.emplace(name, names_.size() - 1).second) {
                state.field("name").error("two states are named " + json::quote(name), "rename one");
            }
        }
    }

    void read_transitions(node_source& source, std::uint32_t state) {
        const json::reader list = source.child_settings()[state].data("transitions");
        std::vector<transition>& ways = transitions_.emplace_back();
        if (list.raw().items().size() > max_transitions) {
            list.error("a state has more than the limit of " + std::to_string(max_transitions) +
                       " transitions");
            return;
        }
        std::string summary;
        for (const json::reader& written : list.items()) {
            if (written.raw().is_object()) {
                ways.push_back(read_transition(source, written, state));
                summary += (summary.empty() ? "to " : ", to ") + names_[ways.back().to];
                summary += ways.back().event.empty() ? "" : ' ' + ways.back().event;
                summary += ways.back().when ? " when " + std::string(ways.back().when->text) : "";
            }
        }
        source.child_info(state).summary_as_child = summary;
    }

    transition read_transition(node_source& source, const json::reader& written, std::uint32_t state) {
        transition way;
        if (const std::optional<std::string> to = written["to"].string(); to && numbers_.contains(*to)) {
            way.to = numbers_[*to];
        } else if (to) {
            written["to"].unknown("state", *to, names_);
        }
        if (const std::optional<std::size_t> ending = written["on"].choice(ending_words)) {
            way.on = static_cast<status>(*ending);
            way.event = "on " + std::string(ending_words[*ending]);
        }
        if (const std::optional<std::string> signal = written["signal"].string()) {
            const std::optional<std::string> into = written["into"].string();
            way.mark = static_cast<std::uint32_t>(
                std::count_if(transitions_[state].begin(), transitions_[state].end(),
                              [](const transition& each) { return each.mark.has_value(); }));
            signals_hash_ = combine(combine(signals_hash_, names_[state]), *signal);
            source.listen(*signal, *this, state * max_transitions + *way.mark,
                          into ? source.key_named(written["into"], *into, {}, true) : nullptr);
            way.event = "on the signal " + json::quote(*signal);
        } else if (written["into"]) {
            written["into"].error("only a signal carries a value", "add \"signal\", or remove this");
        }
        if (written["when"]) {
            way.when = &source.compile(written["when"], value_type::boolean);
        }
        if (written["on"] && written["signal"]) {
            written.error("a transition cannot have both \"on\" and \"signal\"", "make it two transitions");
        } else if (!written["on"] && !written["signal"] && !written["when"]) {
            written.error("a transition needs \"when\", \"signal\" or \"on\"",
                          R"(add one, such as "on": "success")");
        }
        return way;
    }

    void warn_of_unreachable(node_source& source) const {
        std::vector<bool> is_reached(transitions_.size());
        for (std::vector<std::uint32_t> open(transitions_.empty() ? 0 : 1); !open.empty();) {
            const std::uint32_t state = open.back();
            open.pop_back();
            if (!is_reached[state]) {
                is_reached[state] = true;
                for (const transition& way : transitions_[state]) {
                    open.push_back(way.to);
                }
            }
        }
        for (std::uint32_t state = 0; state < transitions_.size(); ++state) {
            if (!is_reached[state]) {
                source.advice.warning(source.child_info(state).origin,
                                      json::quote(names_[state]) +
                                          " can never run: no transition leads to it");
            }
        }
    }

    /// An agent is in a state from its entry to its end, and bound for one from then to the next tick.
    flag current_;
    flag bound_for_;
    column<std::uint64_t> marks_;
    flag called_;
    /// 0 when no transition has one.
    std::uint64_t signals_hash_ = 0;
    std::vector<std::string> names_;
    std::map<std::string, std::uint32_t> numbers_;
    std::vector<std::vector<transition>> transitions_;
};

} // namespace

void declare_state_machine(type_list& types) {
    parameter_info transitions =
        declared("transitions", parameter_kind::data,
                 R"(The ways out of this state, in order: each has "to", and "when", "signal" or "on".)",
                 may_be_left_out);
    transitions.shape = std::make_shared<const json::shape>(transitions_shape());
    transitions.refers_to = reference::transitions;
    node_type& type = declare<state_machine_node>(
        types, node_kind::composite, "state_machine",
        "Runs one of its named children at a time, starting with the first, and follows their transitions.",
        {}, {transitions});
    type.traits = {.order = child_order::by_transition};
    type.gives_way = true;
}

} // namespace vigil::ai::detail
