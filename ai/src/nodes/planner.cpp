#include "core/words.hpp"
#include "nodes/plan_search.hpp"
#include "nodes/ranking.hpp"
#include "pool/pool.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

class planner_node final : public visited<planner_node> {
public:
    explicit planner_node(node_source& source) : order_(source), failed_(source.flag_for_each_child()) {
        goal_ = read_values(source, "goal", false);
        for (const settings& child : source.child_settings()) {
            steps_.push_back({read_values(child, "requires", false), read_values(child, "effects", true)});
            costs_.push_back(&child.number("cost", {0}));
        }
        if (steps_.size() > max_plan_steps) {
            source.field("children").error("a planner has a limit of 64 children");
        }
        source.note_planner();
        reason_values = 3;
    }

    phrase describe(const reason& why, const wording& words) const override {
        if (why.cause == cause::goal_reached) {
            return "the goal holds";
        }
        if (why.cause == cause::replanning) {
            return (why.by == no_node ? "things are not as planned" : words.branch(why.by) + " failed") +
                   ", so it will plan again";
        }
        return why.values[2] != 0 ? "there are too many plans to compare"
                                  : no_plan_words(why.values[0], why.values[1], words);
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        order_.describe(*this, where, lane, state);
        state.is_plan = true;
    }

    class visit {
    public:
        visit(const planner_node& self, block& where, lanes agents)
            : self_(self), where_(where), calls_(self.order_.calls(self, where)),
              choosing_(self.order_.begin_choosing()) {
            if (const lanes entering = self.entering(where, agents)) {
                for (std::uint32_t child = 0; child < self.child_count(); ++child) {
                    where[self.failed_[child]] &= ~entering;
                }
            }
            // A plan is under way only while one of its steps is running.
            for (const unsigned lane : each(unfinished(ranking::resume(self, where, agents, calls_)))) {
                if (self.make_plan(where, lane)) {
                    start_step(lane);
                }
            }
        }

        bool next(child_call& call) { return calls_.next(call); }

        void take(child_call call, outcome child) {
            const lanes failures = failed(call.agents, child);
            self_.order_.mark_tried(where_, call.child, call.agents & ~child.running);
            where_[self_.failed_[call.child]] |= failures;
            result_.running |= child.running | failures;
            give_reason(where_, failures, cause::replanning,
                        [&](unsigned) { return details{.by = self_.children[call.child]->id}; });
            if (child.success != 0) {
                self_.write(where_, child.success, self_.steps_[call.child].effects);
                for (const unsigned lane : each(unfinished(child.success))) {
                    start_step(lane);
                }
            }
        }

        outcome finish() const { return result_; }

    private:
        /// Those for whom the goal holds succeed.
        lanes unfinished(lanes agents) {
            const lanes done = self_.holding(where_, agents, self_.goal_);
            result_.success |= done;
            give_reason(where_, done, cause::goal_reached);
            return agents & ~done;
        }

        void start_step(unsigned lane) {
            const std::optional<std::uint32_t> child = self_.order_.best(where_, lane, choosing_);
            if (child && self_.holding(where_, only(lane), self_.steps_[*child].needs) != 0) {
                calls_.send(*child, only(lane));
                return;
            }
            result_.running |= only(lane);
            give_reason(where_, only(lane), cause::replanning);
        }

        const planner_node& self_;
        block& where_;
        call_board calls_;
        shortlist choosing_;
        outcome result_;
    };

private:
    key_values read_values(const settings& from, std::string_view name, bool are_written) {
        key_values read;
        for (const json::reader& entry : from.field(name).members()) {
            const expression* const key =
                from.key_named(entry, entry.key(), value_type::boolean, are_written);
            const bool wanted = entry.boolean().value_or(false);
            if (key == nullptr) {
                continue;
            }
            const auto index =
                static_cast<unsigned>(std::find(keys_.begin(), keys_.end(), key) - keys_.begin());
            if (index == max_plan_steps) {
                entry.error("a planner has a limit of 64 keys");
                break;
            }
            if (index == keys_.size()) {
                keys_.push_back(key);
            }
            read.keys |= only(index);
            assign(read.values, only(index), only_if(wanted, index));
        }
        return read;
    }

    lanes holding(block& where, lanes agents, key_values wanted) const {
        for (const unsigned key : each(wanted.keys)) {
            if (agents != 0) {
                const lanes are_true = keys_[key]->test(where, agents);
                agents &= has(wanted.values, key) ? are_true : ~are_true;
            }
        }
        return agents;
    }

    void write(block& where, lanes agents, key_values effects) const {
        for (const unsigned key : each(effects.keys)) {
            for (const unsigned lane : each(agents)) {
                store_one(*keys_[key], where, lane, number_cell(has(effects.values, key)));
            }
        }
    }

    bool make_plan(block& where, unsigned lane) const {
        std::uint64_t start = 0;
        for (unsigned key = 0; key < keys_.size(); ++key) {
            start |= only_if(keys_[key]->test(where, only(lane)) != 0, key);
        }
        std::array<double, max_plan_steps> costs;
        std::uint64_t usable = 0;
        for (std::uint32_t child = 0; child < child_count(); ++child) {
            costs[child] = number_in(evaluate_one(*costs_[child], where, lane));
            usable |= only_if(!has(where[failed_[child]], lane), child);
        }
        plan_search& search = *where.owner->planning;
        const plan_search::verdict verdict = search.find(steps_, costs, usable, start, goal_);
        order_.clear(where, only(lane));
        if (verdict != plan_search::verdict::found) {
            give_reason(where, only(lane), cause::no_plan, [&](unsigned) {
                return details{{start, usable, verdict == plan_search::verdict::too_large}};
            });
            return false;
        }
        for (std::size_t step = 0; step < search.found.length; ++step) {
            order_.list(where, search.found.steps[step], lane, -static_cast<double>(step));
        }
        return true;
    }

    phrase no_plan_words(std::uint64_t start, std::uint64_t usable, const wording& words) const {
        std::vector<phrase> unmet;
        for (const unsigned key : each(goal_.keys & (goal_.values ^ start))) {
            unmet.push_back(phrase(std::string(keys_[key]->text), phrase::role::code) +
                            (has(start, key) ? " false" : " true"));
        }
        std::vector<phrase> failures;
        for (std::uint32_t child = 0; child < child_count(); ++child) {
            if (!has(usable, child)) {
                failures.push_back(words.branch(children[child]->id));
            }
        }
        return "no plan makes " + joined(unmet) +
               (failures.empty() ? phrase() : ", as " + joined(failures) + " failed");
    }

    ranking order_;
    /// The children that have failed since entry.
    flag failed_;
    std::vector<const expression*> keys_;
    key_values goal_;
    std::vector<plan_step> steps_;
    std::vector<const expression*> costs_;
};

} // namespace

void declare_planner(type_list& types) {
    const auto mapping = [](const char* name, const char* description,
                            const parameters::fallback& otherwise) {
        return declared(name, parameter_kind::mapping, description, otherwise, value_type::boolean);
    };
    declare<planner_node>(
        types, node_kind::composite, "planner",
        "Finds the cheapest order of children that reaches the goal and runs it, planning again when a step "
        "fails.",
        {mapping("goal", "The values that boolean keys or facts should come to.", {})},
        {mapping("requires", "What must hold for this step to start.", may_be_left_out),
         mapping("effects", "What this step's success writes to boolean keys.", may_be_left_out),
         number_parameter("cost", "What this step adds to a plan's cost.", 1)})
        .traits = {.order = child_order::by_plan};
}

} // namespace vigil::ai::detail
