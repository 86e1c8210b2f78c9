#pragma once

#include "core/node.hpp"

// Masks pay only when they hold several agents. For one agent, nodes that have a `flow`, and so do nothing
// but steer, are compiled into jumps between the tests and the other nodes below them.
namespace vigil::ai::detail {

struct program;

/// What happens when an agent enters a node. For a node that only steers, it is what its first child does.
struct route_step {
    /// Until an agent gets from `begin` to `end`, it is trying what may take over from a running node.
    struct stretch {
        const route_step* begin = nullptr;
        const route_step* end = nullptr;
    };

    /// Set if it is a test, and otherwise it ticks `subject`.
    lone_test test;
    /// Where the agent goes next. It is always a later step, in pre-order.
    const route_step* on_failure = nullptr;
    const route_step* on_success = nullptr;
    const node* subject = nullptr;
    /// Its flag, and its code if that can be called directly.
    flag running;
    lone_leaf leaf;
    /// What is tried again before each later tick of `subject`.
    std::vector<stretch> retries;
};

/// The steps of one node that only steers. Such nodes that are next to each other share their steps.
struct route {
    const route_step* begin = nullptr;
    const route_step* end = nullptr;
    /// The step past the end that an agent is sent to if the node succeeds.
    const route_step* success = nullptr;
    const node* top = nullptr;
    flag running;
    /// Each agent's running step when it last came this way, counted from `origin`; or 0.
    column<std::uint16_t> places;
    const route_step* origin = nullptr;
};

/// Fills the program's `steps` and `routes`.
void compile_routes(program& code);

// What follows is inline for `population::tick`. An agent mostly passes its tests and goes on running.

/// Goes through tests until it is at `end`, past it, or at another kind of step. `last` is the last that it
/// took.
VIGIL_INLINE const route_step* take_tests(const route_step* at, const route_step* end, block& where,
                                          unsigned lane, const route_step*& last) {
    while (at < end && at->test.holds != nullptr) {
        last = at;
        if (at->test.holds(at->test, where, lane)) {
            // This keeps it a branch. With a conditional move, each test would wait for the one before.
            at = static_cast<const route_step* const volatile&>(last->on_success);
        } else {
            at = last->on_failure;
        }
    }
    return at;
}

VIGIL_INLINE status tick_leaf(const route_step& at, block& where, unsigned lane) {
    return at.leaf.tick(*at.leaf.code, where, lane, where[at.leaf.states]);
}

/// Enters one step after another, until one is running or the route ends.
status enter_route(const route& way, const route_step* at, block& where, unsigned lane);
/// The rest of a tick, for an agent whose running step is not known, or is `held` and has just finished.
status find_and_follow(const route& way, block& where, unsigned lane);
status leave_step(const route& way, const route_step& held, status result, block& where, unsigned lane);
/// Goes on with a retry that is not all tests. Gives nothing if it came to `end` with `held` untouched.
std::optional<status> retry_from(const route& way, const route_step* at, const route_step* last,
                                 const route_step* end, const route_step& held, block& where, unsigned lane);

/// `IsWhole` says that no node above the route's steers, so that all the retries are its own.
template <bool IsWhole>
VIGIL_INLINE status follow_from(const route& way, const route_step& held, block& where, unsigned lane) {
    for (const route_step::stretch& retry : held.retries) {
        if (!IsWhole && retry.end <= way.begin) {
            continue;
        }
        const route_step* last = nullptr;
        const route_step* const at = take_tests(!IsWhole && retry.begin < way.begin ? way.begin : retry.begin,
                                                retry.end, where, lane, last);
        if (at != retry.end) [[unlikely]] {
            if (const std::optional<status> result =
                    retry_from(way, at, last, retry.end, held, where, lane)) {
                return *result;
            }
        }
    }
    const status result = held.leaf.tick != nullptr ? tick_leaf(held, where, lane)
                                                    : status_of(run(*held.subject, where, only(lane)), lane);
    return result == status::running ? result : leave_step(way, held, result, where, lane);
}

template <bool IsWhole>
VIGIL_INLINE status follow(const route& way, block& where, unsigned lane) {
    if (!has(where[way.running], lane)) {
        return enter_route(way, way.begin, where, lane);
    }
    const std::size_t place = where[way.places][lane];
    if (place == 0 || !has(where[way.origin[place].running], lane)) [[unlikely]] {
        return find_and_follow(way, where, lane);
    }
    return follow_from<IsWhole>(way, way.origin[place], where, lane);
}

} // namespace vigil::ai::detail
