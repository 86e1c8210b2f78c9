#include "core/route.hpp"

#include "core/program.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vigil::ai::detail {
namespace {

using step_kind = route_step::kind;
using stretches = std::vector<route_step::stretch>;

class route_compiler {
public:
    explicit route_compiler(program& code) : steps_(code.steps) {
        steps_.resize(code.nodes.size() + 2);
        route_step& failure = steps_[code.nodes.size()];
        route_step& success = steps_.back();
        failure.is_exit = success.is_exit = true;
        success.result = status::success;
        is_routed_.resize(code.nodes.size());
        for (const auto& top : code.nodes) {
            const bool fits = top->end - top->id <= std::numeric_limits<std::uint16_t>::max();
            if (!is_routed_[top->id] && fits && flow_of(*top)) {
                add(*top, {&failure, &success}, {});
                top->route = &steps_[top->id];
                top->route_places = {code.reserve({.layout = &layout_of<std::uint16_t>(),
                                                   .is_saved = false,
                                                   .is_in_first_format = false})
                                         .offset};
            }
        }
    }

private:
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

    void add(const node& added, exits out, stretches retries) {
        is_routed_[added.id] = true;
        route_step& own = steps_[added.id];
        const std::optional<flow> rules = flow_of(added);
        if (!rules) {
            own = added.bare_test != nullptr ? test_step(added, *added.bare_test, out)
                                             : node_step(added, out, std::move(retries));
            return;
        }
        if (rules->rechecks_gate) {
            extend(retries, &own, &own + 1);
        }
        for (std::uint32_t index = 0; index < added.child_count(); ++index) {
            const node& child = *added.children[index];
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
        const lone_leaf leaf = subject.alone();
        return {.on_failure = out[0],
                .on_success = out[1],
                .is = leaf.code != nullptr ? step_kind::leaf : step_kind::other,
                .running = subject.running,
                .subject = &subject,
                .leaf = leaf,
                .retries = std::move(retries)};
    }

    static route_step test_step(const node& subject, const expression& when, exits out) {
        if (when.op == operation::negation) {
            return test_step(subject, *when.operands[0], {out[1], out[0]});
        }
        route_step made{.on_failure = out[0],
                        .on_success = out[1],
                        .is = step_kind::test,
                        .subject = &subject,
                        .when = &when};
        if (when.shortcut.fact != nullptr) {
            made.is = step_kind::fact;
            made.fact = when.shortcut.fact->test_alone(when.shortcut.above, when.shortcut.limit);
        } else if (when.op == operation::own_key) {
            made.is = step_kind::key_above;
        } else if ((when.op == operation::less || when.op == operation::greater) &&
                   when.operands[0]->op == operation::own_key && when.operands[1]->is_constant()) {
            made.is = when.op == operation::less ? step_kind::key_below : step_kind::key_above;
            made.when = when.operands[0];
            made.fact.limit.as_double = number_in(when.operands[1]->constant);
        }
        return made;
    }

    std::vector<route_step>& steps_;
    std::vector<bool> is_routed_;
};

bool passes(const route_step& at, block& where, unsigned lane) {
    if (at.is == step_kind::test) {
        return at.when->test(where, only(lane)) != 0;
    }
    const double held = number_in(where[at.when->values][lane]);
    return at.is == step_kind::key_above ? held > at.fact.limit.as_double : held < at.fact.limit.as_double;
}

/// Goes through tests until it is at `end`, past it, or at another kind of step. `last` is the last that it
/// took.
VIGIL_INLINE const route_step* take_tests(const route_step* at, const route_step* end, block& where,
                                          unsigned lane, const route_step*& last) {
    const void* const host = where.host;
    const entity self = where.entities[lane];
    while (at < end) {
        bool holds = false;
        if (at->is == step_kind::fact) [[likely]] {
            holds = at->fact.holds(at->fact, host, self, where);
        } else if (at->is <= step_kind::test) {
            holds = passes(*at, where, lane);
        } else {
            break;
        }
        last = at;
        at = holds ? at->on_success : at->on_failure;
    }
    return at;
}

VIGIL_INLINE status tick_leaf(const route_step& at, block& where, unsigned lane) {
    return at.leaf.code->tick_alone(*at.leaf.code, where, lane, where[at.leaf.states]);
}

VIGIL_INLINE status enter_step(const route_step& at, block& where, unsigned lane) {
    if (at.is != step_kind::leaf) {
        return status_of(run(*at.subject, where, only(lane)), lane);
    }
    if (at.subject->is_action) {
        enter_action(where, only(lane));
    }
    if (at.leaf.code->has_entry && at.leaf.code->enter(where, only(lane), {where[at.leaf.states]}) != 0) {
        return status::failure;
    }
    const status result = tick_leaf(at, where, lane);
    where[at.running] |= only_if(result == status::running, lane);
    return result;
}

const route_step* after(const route_step& at, status result) {
    return result == status::success ? at.on_success : at.on_failure;
}

/// The lowest node that holds both what is being tried and what is running, and its child on the way to the
/// first.
struct parting {
    const node* parent;
    const node* child = nullptr;

    parting(const route_step& tried, const route_step& held) : parent(tried.subject) {
        while (!parent->contains(held.subject->id)) {
            child = std::exchange(parent, parent->parent);
        }
    }
};

/// The agent has jumped past its running node, from a step that was tried again.
VIGIL_NOINLINE void stop_running(const route_step& tried, const route_step& held, block& where,
                                 unsigned lane) {
    const parting fork(tried, held);
    if (fork.parent->probes) {
        abort_children(*fork.parent, where, only(lane), {cause::preempted, fork.child->id}, fork.child);
    } else {
        cut_short(*fork.parent, where, only(lane));
    }
}

/// Enters a node that is tried again while another is running, which its acting or running aborts.
VIGIL_NOINLINE status probe_step(const route_step& tried, const route_step& held, block& where,
                                 unsigned lane) {
    if (tried.subject->is_check) {
        return enter_step(tried, where, lane);
    }
    const parting fork(tried, held);
    VIGIL_ASSERT(fork.parent->probes && !has(where.probing, lane));
    probe trial{};
    trial.open(where, *fork.parent, *fork.child, only(lane));
    const status result = enter_step(tried, where, lane);
    trial.close(where, {0, only_if(result == status::running, lane)});
    return result;
}

/// Finds where an agent is when it was last ticked among others. Null if only the top node's own `tick` can
/// go on: a patch has taken the running node away, or has it start afresh.
VIGIL_NOINLINE const route_step* find_running(const node& top, block& where, unsigned lane) {
    const node* at = &top;
    const auto step_of = [&](const node* asked) { return top.route + (asked->id - top.id); };
    while (step_of(at)->subject != at || step_of(at)->is <= step_kind::test) {
        std::uint32_t child = 0;
        while (child < at->child_count() && !has(where[at->child_running[child]], lane)) {
            ++child;
        }
        if (child == at->child_count()) {
            return nullptr;
        }
        at = at->children[child];
    }
    if (step_of(at)->is == step_kind::leaf && has(where[step_of(at)->leaf.is_stale], lane)) {
        return nullptr;
    }
    where[top.route_places][lane] = static_cast<std::uint16_t>(at->id - top.id);
    return step_of(at);
}

VIGIL_NOINLINE status tick_by_masks(const node& top, block& where, unsigned lane) {
    const outcome result = top.tick(where, only(lane));
    assign(where[top.running], only(lane), result.running);
    return status_of(result, lane);
}

/// Sets or clears `running` from a step's parent up to the top.
void mark_path(const node& top, const route_step& from, block& where, unsigned lane, bool is_running) {
    for (const node* at = from.subject; at != &top;) {
        at = at->parent;
        assign(where[at->running], only(lane), only_if(is_running, lane));
    }
}

/// Enters one step after another, until one is running or the route ends. `held` was running before.
VIGIL_NOINLINE status go_on(const node& top, const route_step* at, const route_step* held, block& where,
                            unsigned lane) {
    const route_step* const end = top.route + (top.end - top.id);
    if (held != nullptr) {
        mark_path(top, *held, where, lane, false);
    }
    for (const route_step* last = nullptr; (at = take_tests(at, end, where, lane, last)) < end;) {
        const status result = enter_step(*at, where, lane);
        if (result == status::running) {
            mark_path(top, *at, where, lane, true);
            where[top.route_places][lane] = static_cast<std::uint16_t>(at->subject->id - top.id);
            return result;
        }
        at = after(*at, result);
    }
    VIGIL_ASSERT(at->is_exit);
    return at->result;
}

/// Goes on with a retry that is not all tests. Returns nothing if it came to the stretch's end with `held`
/// untouched.
VIGIL_NOINLINE std::optional<status> retry_from(const node& top, const route_step* at, const route_step* last,
                                                const route_step* end, const route_step& held, block& where,
                                                unsigned lane) {
    for (; at < end; at = take_tests(at, end, where, lane, last)) {
        const status result = probe_step(*at, held, where, lane);
        if (result == status::running) {
            mark_path(top, held, where, lane, false);
            mark_path(top, *at, where, lane, true);
            where[top.route_places][lane] = static_cast<std::uint16_t>(at->subject->id - top.id);
            return result;
        }
        last = std::exchange(at, after(*at, result));
        if (!has(where[held.running], lane)) {
            return go_on(top, at, &held, where, lane);
        }
    }
    if (at == end) {
        return std::nullopt;
    }
    stop_running(*last, held, where, lane);
    return go_on(top, at, &held, where, lane);
}

} // namespace

void compile_routes(program& code) {
    const route_compiler compiled(code);
}

status follow_route(const node& top, block& where, unsigned lane) {
    if (!has(where[top.running], lane)) {
        return go_on(top, top.route, nullptr, where, lane);
    }
    const route_step* held = top.route + where[top.route_places][lane];
    if (held == top.route || !has(where[held->running], lane)) [[unlikely]] {
        held = find_running(top, where, lane);
        if (held == nullptr) {
            return tick_by_masks(top, where, lane);
        }
    }
    for (const route_step::stretch& retry : held->retries) {
        const route_step* last = nullptr;
        if (const route_step* const at = take_tests(retry.begin, retry.end, where, lane, last);
            at != retry.end) [[unlikely]] {
            if (const std::optional<status> result =
                    retry_from(top, at, last, retry.end, *held, where, lane)) {
                return *result;
            }
        }
    }
    const status result = held->is == step_kind::leaf
                              ? tick_leaf(*held, where, lane)
                              : status_of(run(*held->subject, where, only(lane)), lane);
    if (result == status::running) [[likely]] {
        return result;
    }
    where[held->running] &= ~only(lane);
    return go_on(top, after(*held, result), held, where, lane);
}

} // namespace vigil::ai::detail
