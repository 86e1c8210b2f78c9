#include "core/route.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai::detail {
namespace {

VIGIL_NOINLINE bool throws_on_entry(const route_step& at, block& where, unsigned lane) {
    return at.leaf.code->enter(where, only(lane), {where[at.leaf.states]}) != 0;
}

VIGIL_INLINE status enter_step(const route_step& at, block& where, unsigned lane) {
    if (at.leaf.tick == nullptr) {
        return tick_node(at, where, lane);
    }
    if (!at.is_test) {
        enter_action(where, only(lane));
    }
    if (at.leaf.code->has_entry && throws_on_entry(at, where, lane)) {
        return status::failure;
    }
    const status result = tick_leaf(at, where, lane);
    if (result == status::running) {
        where[at.running] |= only(lane);
    }
    return result;
}

VIGIL_INLINE status tick_held(const route& way, const route_step& held, block& where, unsigned lane) {
    const status result = tick_step(held, where, lane);
    return result == status::running ? result : leave_step(way, held, result, where, lane);
}

const route_step* as_step(const lone_test* at) {
    return static_cast<const route_step*>(at);
}

const route_step* after(const route_step& at, status result) {
    return as_step(result == status::success ? at.on_success : at.on_failure);
}

bool check_holds(const lone_test& test, block_view& where, unsigned lane, const void*, entity) {
    return enter_step(*static_cast<const route_step*>(test.subject), static_cast<block&>(where), lane) ==
           status::success;
}

/// The lowest node that holds both what is being tried and what is running, and its child on the way to the
/// first.
struct parting {
    const node* parent;
    const node* child = nullptr;

    parting(const route_step& tried, const route_step& held) : parent(tried.ticked) {
        while (!parent->contains(held.ticked->id)) {
            child = std::exchange(parent, parent->parent);
        }
    }

    /// Whether what is tried can take over, as in a selector.
    bool is_probe() const { return parent->steering()->after[0] == flow::then::go_on; }
};

/// The agent has jumped past its running node, from a step that was tried again.
void stop_running(const route_step& tried, const route_step& held, block& where, unsigned lane) {
    const parting fork(tried, held);
    if (fork.is_probe()) {
        abort_children(*fork.parent, where, only(lane), {cause::preempted, fork.child->id}, fork.child);
    } else {
        cut_short(*fork.parent, where, only(lane));
    }
}

/// Enters a node that is tried again while another is running, which its acting or running aborts.
status probe_step(const route_step& tried, const route_step& held, block& where, unsigned lane) {
    const parting fork(tried, held);
    VIGIL_ASSERT(fork.is_probe() && !has(where.probing, lane));
    probe trial{};
    trial.open(where, *fork.parent, *fork.child, only(lane));
    const status result = enter_step(tried, where, lane);
    trial.close(where, {0, only_if(result == status::running, lane)});
    return result;
}

/// Null if a patch has taken the running node away, or has it start afresh.
const route_step* find_running(const route& way, block& where, unsigned lane) {
    const node* at = way.top;
    const auto step = [&]() -> const route_step& { return way.begin[at->id - way.top->id]; };
    while (step().ticked != at || step().is_test) {
        std::uint32_t child = 0;
        while (child < at->child_count() && !has(where[at->child_running[child]], lane)) {
            ++child;
        }
        if (child == at->child_count()) {
            return nullptr;
        }
        at = at->children[child];
    }
    return step().leaf.tick != nullptr && has(where[step().leaf.is_stale], lane) ? nullptr : &step();
}

/// These change `running` from a step's parent up to the route's top.
void clear_path(const route& way, const route_step& from, block& where, unsigned lane) {
    lanes* const flags = where.flags;
    for (const node* at = from.ticked; at != way.top;) {
        at = at->parent;
        flags[at->running.index] &= ~only(lane);
    }
}

status hold_at(const route& way, const route_step& held, block& where, unsigned lane) {
    lanes* const flags = where.flags;
    for (const node* at = held.ticked; at != way.top;) {
        at = at->parent;
        flags[at->running.index] |= only(lane);
    }
    where[way.places][lane] =
        static_cast<std::uint16_t>(way.begin - way.origin + (held.ticked->id - way.top->id));
    return status::running;
}

VIGIL_INLINE status follow_from(const route& way, const route_step& held, block& where, unsigned lane) {
    const route_step::row& row = held.rechecks;
    const lone_test* const stop = take_tests(row.begin + way.outer_rechecks, row.end, where, lane);
    return stop == row.all_clear ? tick_held(way, held, where, lane) : retry(way, held, stop, where, lane);
}

VIGIL_NOINLINE status find_and_follow(const route& way, block& where, unsigned lane) {
    if (const route_step* const held = find_running(way, where, lane)) {
        where[way.places][lane] = static_cast<std::uint16_t>(held - way.origin);
        return follow_from(way, *held, where, lane);
    }
    const outcome result = way.top->tick(where, only(lane));
    assign(where[way.running], only(lane), result.running);
    return status_of(result, lane);
}

} // namespace

status tick_node(const route_step& at, block& where, unsigned lane) {
    return status_of(run(*at.ticked, where, only(lane)), lane);
}

const lone_test* stay(const lone_test* at, const lone_test*, block_view&, std::size_t, const void*, entity) {
    return at;
}

const lone_test* take_check(const lone_test* at, const lone_test* end, block_view& where, std::size_t lane,
                            const void* host, entity self) {
    return take_test<check_holds>(at, end, where, lane, host, self);
}

status enter_route(const route& way, const lone_test* at, block& where, unsigned lane) {
    while (at < way.end) {
        const route_step& step = *as_step(at);
        if (step.is_test) {
            at = take_tests(at, way.end - &step > longest_thread ? &step + longest_thread : way.end, where,
                            lane);
        } else if (const status result = enter_step(step, where, lane); result != status::running) {
            at = after(step, result);
        } else {
            return hold_at(way, step, where, lane);
        }
    }
    return at == way.success ? status::success : status::failure;
}

status leave_step(const route& way, const route_step& held, status result, block& where, unsigned lane) {
    where[held.running] &= ~only(lane);
    clear_path(way, held, where, lane);
    return enter_route(way, after(held, result), where, lane);
}

status retry(const route& way, const route_step& held, const lone_test* stop, block& where, unsigned lane) {
    const bool has_turned = stop != held.rechecks.end;
    const route_step* last =
        has_turned ? static_cast<const route_step*>(stop->subject) : std::max(held.rechecks.rest, way.begin);
    const route_step* at = has_turned ? as_step(stop->on_failure) : last;
    for (const auto [begin, end] : held.retries) {
        if (end <= last) {
            continue;
        }
        for (at = begin > last ? begin : at; at < end;) {
            last = at;
            if (at->is_test) {
                at = as_step(take_tests(at, at + 1, where, lane));
                continue;
            }
            const status result = probe_step(*at, held, where, lane);
            if (result == status::running) {
                clear_path(way, held, where, lane);
                return hold_at(way, *at, where, lane);
            }
            at = after(*at, result);
            if (!has(where[held.running], lane)) {
                clear_path(way, held, where, lane);
                return enter_route(way, at, where, lane);
            }
        }
        if (at != end) {
            stop_running(*last, held, where, lane);
            clear_path(way, held, where, lane);
            return enter_route(way, at, where, lane);
        }
    }
    return tick_held(way, held, where, lane);
}

status follow_route(const route& way, block& where, unsigned lane) {
    if (!has(where[way.running], lane)) {
        return enter_route(way, way.begin, where, lane);
    }
    const route_step* const held = held_step(way, where, lane);
    return held != nullptr ? follow_from(way, *held, where, lane) : find_and_follow(way, where, lane);
}

} // namespace vigil::ai::detail
