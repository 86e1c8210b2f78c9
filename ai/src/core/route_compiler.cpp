#include "core/program.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

/// What an agent tries again before it comes to a running node.
struct way_in {
    std::vector<route_step::stretch> retries;
    /// The first of the tests that it then meets if nothing takes over, each with the result that leads on.
    std::vector<std::pair<const route_step*, bool>> tests;
    const route_step* rest = nullptr;

    void extend(const route_step* begin, const route_step* end) {
        if (!retries.empty() && retries.back().end == begin) {
            retries.back().end = end;
        } else {
            retries.push_back({begin, end});
        }
        for (const route_step* at = begin; at != end && rest == nullptr;) {
            const bool holds =
                at->on_failure > end || (at->on_success <= end && at->on_success > at->on_failure);
            const lone_test* const next = holds ? at->on_success : at->on_failure;
            if (!at->is_test || next > end || std::ssize(tests) == longest_thread) {
                rest = at;
            } else {
                tests.emplace_back(at, holds);
                at = static_cast<const route_step*>(next);
            }
        }
    }
};

class route_compiler {
public:
    explicit route_compiler(program& code) : code_(code), steps_(code.steps), is_routed_(code.nodes.size()) {}

    void compile() {
        steps_.resize(code_.nodes.size() + 2);
        for (const auto& top : code_.nodes) {
            const bool fits = top->end - top->id <= std::numeric_limits<std::uint16_t>::max();
            if (!is_routed_[top->id] && fits && flow_of(*top) != nullptr) {
                origin_ = &steps_[top->id];
                places_ = {code_
                               .reserve({.layout = &layout_of<std::uint16_t>(),
                                         .is_saved = false,
                                         .is_in_first_format = false})
                               .offset};
                add(*top, {&steps_.back() - 1, &steps_.back()}, {});
            }
        }
    }

private:
    /// On failure, and on success.
    using exits = std::array<const route_step*, 2>;

    /// Each later child lists the runs of retried ones before it, so a node with many such runs is left out.
    static const flow* flow_of(const node& asked) {
        constexpr int most_changes = 16;
        const flow* const rules = asked.steering();
        int changes = 0;
        for (std::size_t child = 1; rules != nullptr && child < rules->retries.size(); ++child) {
            changes += rules->retries[child] != rules->retries[child - 1] ? 1 : 0;
        }
        return changes <= most_changes ? rules : nullptr;
    }

    void add(node& added, exits out, way_in before) {
        is_routed_[added.id] = true;
        route_step& own = steps_[added.id];
        const flow* const rules = flow_of(added);
        if (rules == nullptr) {
            own = added.bare_test != nullptr ? test_step(added, *added.bare_test, out)
                                             : node_step(added, out, std::move(before));
            return;
        }
        // Where both results lead to the same step, only a node above can tell what this one's was.
        if (out[0] != out[1]) {
            added.route =
                &code_.routes.emplace_back(route{&own, &steps_[added.end], out[1], &added, added.running,
                                                 places_, origin_, before.tests.size()});
        }
        if (rules->gate != nullptr) {
            own = test_step(added, *rules->gate, {out[0], &own + 1});
        }
        if (rules->rechecks_gate) {
            before.extend(&own, &own + 1);
        }
        for (std::uint32_t index = 0; index < added.child_count(); ++index) {
            node& child = *code_.nodes[added.children[index]->id];
            const bool is_last = index + 1 == added.child_count();
            exits next{};
            for (std::size_t result = 0; result < next.size(); ++result) {
                const flow::then then = rules->after[result];
                next[result] = then != flow::then::go_on ? out[then == flow::then::succeed]
                               : is_last                 ? out[result]
                                                         : &steps_[child.end];
            }
            add(child, next, before);
            if (index == 0 && rules->gate == nullptr) {
                own = steps_[child.id];
            }
            if (!is_last && rules->retries[index] != 0) {
                before.extend(index == 0 ? &own : &steps_[child.id], &steps_[child.end]);
            }
        }
    }

    route_step node_step(const node& ticked, exits out, way_in before) {
        route_step made{{ticked.is_check ? take_check : stay, &steps_[ticked.id], {}, out[0], out[1]},
                        ticked.running,
                        ticked.is_check,
                        ticked.alone(),
                        {},
                        &ticked};
        if (!ticked.is_check) {
            made.rechecks = row_for(before);
            made.retries = std::move(before.retries);
        }
        return made;
    }

    static route_step test_step(const node& tester, const expression& when, exits out) {
        if (when.op == operation::negation) {
            return test_step(tester, *when.operands[0], {out[1], out[0]});
        }
        const quick_test test = when.compiled_test();
        return {{test.take, test.subject, test.limit, out[0], out[1]}, {}, true, {}, {}, &tester};
    }

    /// Neighbours mostly have the same, and then share it.
    route_step::row row_for(const way_in& before) {
        const std::size_t count = before.tests.size();
        if (code_.rechecks.empty() || before.tests != last_tests_) {
            last_tests_ = before.tests;
            std::vector<lone_test>& row = code_.rechecks.emplace_back(2 * count + 1, lone_test{stay});
            for (std::size_t index = 0; index < count; ++index) {
                const auto [test, holds] = before.tests[index];
                lone_test& turning = row[count + 1 + index];
                turning.subject = test;
                turning.on_failure = holds ? test->on_failure : test->on_success;
                row[index] = {test->take, test->subject, test->limit, holds ? &turning : &row[index + 1],
                              holds ? &row[index + 1] : &turning};
            }
        }
        const lone_test* const row = code_.rechecks.back().data();
        return {row, row + count, before.rest == nullptr ? row + count : nullptr, before.rest};
    }

    program& code_;
    std::vector<route_step>& steps_;
    std::vector<bool> is_routed_;
    const route_step* origin_ = nullptr;
    column<std::uint16_t> places_;
    decltype(way_in::tests) last_tests_;
};

} // namespace

void compile_routes(program& code) {
    route_compiler(code).compile();
}

} // namespace vigil::ai::detail
