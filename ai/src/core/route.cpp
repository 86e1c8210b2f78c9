#include "core/route.hpp"

#include <utility>

namespace vigil::ai::detail {
namespace {

VIGIL_INLINE status enter_step(const route_step& at, block& where, unsigned lane) {
    if (at.leaf.tick == nullptr) {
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
void stop_running(const route_step& tried, const route_step& held, block& where, unsigned lane) {
    const parting fork(tried, held);
    if (fork.parent->probes) {
        abort_children(*fork.parent, where, only(lane), {cause::preempted, fork.child->id}, fork.child);
    } else {
        cut_short(*fork.parent, where, only(lane));
    }
}

/// Enters a node that is tried again while another is running, which its acting or running aborts.
status probe_step(const route_step& tried, const route_step& held, block& where, unsigned lane) {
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

/// Null if a patch has taken the running node away, or has it start afresh.
const route_step* find_running(const route& way, block& where, unsigned lane) {
    const node* at = way.top;
    const auto step = [&]() -> const route_step& { return way.begin[at->id - way.top->id]; };
    while (step().subject != at || step().test.holds != nullptr) {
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
    for (const node* at = from.subject; at != way.top;) {
        at = at->parent;
        flags[at->running.index] &= ~only(lane);
    }
}

status hold_at(const route& way, const route_step& held, block& where, unsigned lane) {
    lanes* const flags = where.flags;
    for (const node* at = held.subject; at != way.top;) {
        at = at->parent;
        flags[at->running.index] |= only(lane);
    }
    where[way.places][lane] =
        static_cast<std::uint16_t>(way.begin - way.origin + (held.subject->id - way.top->id));
    return status::running;
}

} // namespace

status enter_route(const route& way, const route_step* at, block& where, unsigned lane) {
    for (const route_step* last = nullptr; (at = take_tests(at, way.end, where, lane, last)) < way.end;) {
        const status result = enter_step(*at, where, lane);
        if (result == status::running) {
            return hold_at(way, *at, where, lane);
        }
        at = after(*at, result);
    }
    return at == way.success ? status::success : status::failure;
}

status leave_step(const route& way, const route_step& held, status result, block& where, unsigned lane) {
    where[held.running] &= ~only(lane);
    clear_path(way, held, where, lane);
    return enter_route(way, after(held, result), where, lane);
}

std::optional<status> retry_from(const route& way, const route_step* at, const route_step* last,
                                 const route_step* end, const route_step& held, block& where, unsigned lane) {
    while (at < end) {
        const status result = probe_step(*at, held, where, lane);
        if (result == status::running) {
            clear_path(way, held, where, lane);
            return hold_at(way, *at, where, lane);
        }
        last = std::exchange(at, after(*at, result));
        if (!has(where[held.running], lane)) {
            clear_path(way, held, where, lane);
            return enter_route(way, at, where, lane);
        }
        at = take_tests(at, end, where, lane, last);
    }
    if (at == end) {
        return std::nullopt;
    }
    stop_running(*last, held, where, lane);
    clear_path(way, held, where, lane);
    return enter_route(way, at, where, lane);
}

status find_and_follow(const route& way, block& where, unsigned lane) {
    if (const route_step* const held = find_running(way, where, lane)) {
        where[way.places][lane] = static_cast<std::uint16_t>(held - way.origin);
        return follow_from<false>(way, *held, where, lane);
    }
    const outcome result = way.top->tick(where, only(lane));
    assign(where[way.running], only(lane), result.running);
    return status_of(result, lane);
}

status follow_route(const route& way, block& where, unsigned lane) {
    return follow<false>(way, where, lane);
}

} // namespace vigil::ai::detail
