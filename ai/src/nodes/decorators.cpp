// The decorators that need no clock.
#include "nodes/built_in.hpp"
#include "nodes/steering.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

using passing_node = steering_decorator<then::fail, then::succeed>;

std::unique_ptr<node> build_conditional(node_source& source) {
    const expression& when = source.formula("when");
    return std::make_unique<passing_node>(source, &when, source.is_on("recheck"));
}

constexpr std::uint32_t endless = std::numeric_limits<std::uint32_t>::max();

std::uint32_t whole_count(double count) {
    return count > 0 ? static_cast<std::uint32_t>(std::min(std::ceil(count), double{endless})) : 0;
}

struct tally {
    std::uint32_t done;
    std::uint32_t of;
};

enum class loop_kind { repeat, until_success, until_failure };

template <loop_kind Kind>
class loop_node final : public decorator<loop_node<Kind>> {
public:
    explicit loop_node(node_source& source) : rounds_(source.own<tally>()) {
        constexpr const char* count = Kind == loop_kind::repeat ? "count" : "attempts";
        if (Kind != loop_kind::until_failure && source.field(count)) {
            count_ = &source.count(count);
        }
        ignores_failure_ = Kind == loop_kind::repeat && source.is_on("ignore_failure");
        this->reason_values = 1;
    }

    phrase describe(const reason& why, const wording&) const override {
        return "gave up after " + std::to_string(why.values[0]) + " attempts";
    }

    lanes before(block& where, lanes agents, outcome& result) const {
        lanes none = 0;
        for (const unsigned lane : each(this->entering(where, agents))) {
            const std::uint32_t of =
                count_ ? whole_count(number_in(evaluate_one(*count_, where, lane))) : endless;
            where[rounds_][lane] = {0, of};
            none |= only_if(of == 0, lane);
        }
        result.success = Kind == loop_kind::repeat ? none : 0;
        return agents & ~none;
    }

    outcome after(block& where, lanes agents, outcome child) const {
        const lanes failures = failed(agents, child);
        const lanes counted =
            Kind == loop_kind::until_success ? failures : child.success | (ignores_failure_ ? failures : 0);
        lanes spent = 0;
        for (const unsigned lane : each(counted)) {
            tally& rounds = where[rounds_][lane];
            spent |= only_if(++rounds.done == rounds.of && rounds.of != endless, lane);
        }
        const lanes looping = child.running | (counted & ~spent);
        if constexpr (Kind == loop_kind::until_success) {
            give_reason(where, spent, cause::limit_reached,
                        [&](unsigned lane) { return details{{where[rounds_][lane].done}}; });
            return {child.success, looping};
        }
        return {Kind == loop_kind::repeat ? spent : failures, looping};
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        if (const tally rounds = where[rounds_][lane]; state.running) {
            state.count = {rounds.done, rounds.of == endless ? std::nullopt : std::optional(rounds.of)};
        }
    }

private:
    const expression* count_ = nullptr;
    bool ignores_failure_;
    column<tally> rounds_;
};

class limit_node final : public decorator<limit_node> {
public:
    static constexpr bool counts_runs = true;

    explicit limit_node(node_source& source)
        : acted(source.own_flag()), count_(source.count("count")), runs_(source.own<tally>()) {
        reason_values = 2;
    }

    phrase describe(const reason& why, const wording&) const override {
        return "it has had " + std::to_string(why.values[0]) + " of " + std::to_string(why.values[1]) +
               " runs";
    }

    lanes before(block& where, lanes agents, outcome&) const {
        const lanes asking = entering(where, agents);
        const numbers counts(count_, where, asking);
        lanes spent = 0;
        for (const unsigned lane : each(asking)) {
            tally& runs = where[runs_][lane];
            runs.of = whole_count(counts[lane]);
            spent |= only_if(runs.done >= runs.of, lane);
        }
        give_reason(where, spent, cause::limit_reached, [&](unsigned lane) {
            const tally runs = where[runs_][lane];
            return details{{runs.done, runs.of}};
        });
        return agents & ~spent;
    }

    void ran(block& where, lanes agents) const {
        for (const unsigned lane : each(agents)) {
            ++where[runs_][lane].done;
        }
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        const tally runs = where[runs_][lane];
        state.count = {runs.done};
        if (count_.is_constant() || runs.of != 0) {
            state.count->of = count_.is_constant() ? whole_count(number_in(count_.constant)) : runs.of;
        }
    }

    flag acted;

private:
    const expression& count_;
    column<tally> runs_;
};

} // namespace

void declare_decorators(type_list& types) {
    constexpr node_kind kind = node_kind::decorator;
    declare<steering_decorator<then::succeed, then::fail>>(types, kind, "inverter",
                                                           "Swaps its child's success and failure.")
        .traits = {.only_looks = true, .only_arranges = true, .follows_child = true, .inverts = true};
    declare<steering_decorator<then::succeed, then::succeed>>(types, kind, "force_success",
                                                              "Succeeds however its child finishes.")
        .traits = {.only_looks = true, .only_arranges = true, .never_fails = true, .follows_child = true};
    declare<steering_decorator<then::fail, then::fail>>(types, kind, "force_failure",
                                                        "Fails however its child finishes.")
        .traits = {.only_looks = true, .only_arranges = true, .never_succeeds = true, .follows_child = true};
    declare<loop_node<loop_kind::repeat>>(
        types, kind, "repeat", "Runs its child again and again, starting each round on a new tick.",
        {number_parameter("count", "It succeeds after this many rounds; left out, it never does.",
                          may_be_left_out),
         declared("ignore_failure", parameter_kind::flag, "If false, a failed round fails it.", false)})
        .traits = {.only_arranges = true, .loops = true};
    declare<loop_node<loop_kind::until_success>>(
        types, kind, "until_success", "Runs its child until it succeeds, one round a tick.",
        {number_parameter("attempts", "It fails after this many failures; left out, it never does.",
                          may_be_left_out)})
        .traits = {.loops = true, .stops_at = stop_rule::success};
    declare<loop_node<loop_kind::until_failure>>(
        types, kind, "until_failure", "Runs its child, one round a tick, and succeeds when the child fails.")
        .traits = {.loops = true, .stops_at = stop_rule::failure};
    declare<build_conditional>(
        types, kind, "conditional", "Runs its child while a condition holds; otherwise aborts it and fails.",
        {boolean_parameter("when", "The condition."),
         declared("recheck", parameter_kind::flag, "If false, it is tested on entry only.", true)})
        .traits = {.only_looks = true, .tests = true};
    declare<limit_node>(types, kind, "limit",
                        "Fails once its child has had so many runs in this agent's life.",
                        {number_parameter("count", "How many runs.")})
        .traits = {.throttles = true};
    declare<passing_node>(
        types, node_kind::subtree, "subtree", "Stands for the root of another file, with keys of its own.",
        {declared("file", parameter_kind::text, "Its path, relative to this file, or a shipped tree's name."),
         declared("keys", parameter_kind::mapping,
                  "Makes its keys stand for our keys, or for expressions that it may only read.",
                  may_be_left_out)})
        .traits = {.only_looks = true, .only_arranges = true, .follows_child = true};
    types.back().parameters.front().refers_to = reference::tree_file;
}

} // namespace vigil::ai::detail
