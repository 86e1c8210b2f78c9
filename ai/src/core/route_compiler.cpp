#include "core/program.hpp"

namespace vigil::ai::detail {
namespace {

using stretches = std::vector<route_step::stretch>;

const expression& tested(const lone_test& test) {
    return *static_cast<const expression*>(test.subject);
}

bool expression_holds(const lone_test& test, block_view& where, unsigned lane) {
    return tested(test).test(static_cast<block&>(where), only(lane)) != 0;
}

template <bool IsAbove>
bool key_holds(const lone_test& test, block_view& where, unsigned lane) {
    const double held = number_in(static_cast<block&>(where)[tested(test).values][lane]);
    return IsAbove ? held > test.limit.as_double : held < test.limit.as_double;
}

lone_test lone_test_of(const expression& when) {
    if (when.shortcut.fact != nullptr) {
        return when.shortcut.fact->test_alone(when.shortcut.above, when.shortcut.limit);
    }
    if (when.op == operation::own_key) {
        return {key_holds<true>, &when};
    }
    if ((when.op == operation::less || when.op == operation::greater) &&
        when.operands[0]->op == operation::own_key && when.operands[1]->is_constant()) {
        return {when.op == operation::greater ? key_holds<true> : key_holds<false>,
                when.operands[0],
                {number_in(when.operands[1]->constant)}};
    }
    return {expression_holds, &when};
}

class route_compiler {
public:
    explicit route_compiler(program& code) : code_(code), steps_(code.steps), is_routed_(code.nodes.size()) {}

    void compile() {
        steps_.resize(code_.nodes.size() + 2);
        for (const auto& top : code_.nodes) {
            const bool fits = top->end - top->id <= std::numeric_limits<std::uint16_t>::max();
            if (!is_routed_[top->id] && fits && flow_of(*top)) {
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
    static std::optional<flow> flow_of(const node& asked) {
        constexpr int most_changes = 16;
        std::optional<flow> rules = asked.steering();
        int changes = 0;
        for (std::size_t child = 1; rules && child < rules->retries.size(); ++child) {
            changes += rules->retries[child] != rules->retries[child - 1] ? 1 : 0;
        }
        return changes <= most_changes ? rules : std::nullopt;
    }

    static void extend(stretches& all, const route_step* begin, const route_step* end) {
        if (!all.empty() && all.back().end == begin) {
            all.back().end = end;
        } else {
            all.push_back({begin, end});
        }
    }

    void add(node& added, exits out, stretches retries) {
        is_routed_[added.id] = true;
        route_step& own = steps_[added.id];
        const std::optional<flow> rules = flow_of(added);
        if (!rules) {
            own = added.bare_test != nullptr ? test_step(added, *added.bare_test, out)
                                             : node_step(added, out, std::move(retries));
            return;
        }
        // Where both results lead to the same step, only a node above can tell what this one's was.
        if (out[0] != out[1]) {
            added.route = &code_.routes.emplace_back(
                route{&own, &steps_[added.end], out[1], &added, added.running, places_, origin_});
        }
        if (rules->rechecks_gate) {
            extend(retries, &own, &own + 1);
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
            add(child, next, retries);
            if (index < rules->retries.size() && rules->retries[index]) {
                extend(retries, index == 0 ? &own : &steps_[child.id], &steps_[child.end]);
            }
        }
        own = rules->gate != nullptr ? test_step(added, *rules->gate, {out[0], &own + 1})
                                     : steps_[added.id + 1];
    }

    static route_step node_step(const node& subject, exits out, stretches retries) {
        return {{}, out[0], out[1], &subject, subject.running, subject.alone(), std::move(retries)};
    }

    static route_step test_step(const node& subject, const expression& when, exits out) {
        return when.op == operation::negation ? test_step(subject, *when.operands[0], {out[1], out[0]})
                                              : route_step{lone_test_of(when), out[0], out[1], &subject};
    }

    program& code_;
    std::vector<route_step>& steps_;
    std::vector<bool> is_routed_;
    const route_step* origin_ = nullptr;
    column<std::uint16_t> places_;
};

} // namespace

void compile_routes(program& code) {
    route_compiler(code).compile();
}

} // namespace vigil::ai::detail
