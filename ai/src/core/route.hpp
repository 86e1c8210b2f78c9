#pragma once

#include "core/node.hpp"

// Masks pay only when they hold several agents. For one agent, nodes that have a `flow`, and so do nothing
// but steer, are compiled into jumps between the tests and the other nodes below them.
namespace vigil::ai::detail {

struct program;

/// What happens when an agent enters a node. For a node that only steers, it is what its first child does.
/// Its ways out always lead to later steps, in pre-order.
struct route_step : lone_test {
    /// Until an agent gets from `begin` to `end`, it is trying what may take over from a running node.
    struct stretch {
        const route_step* begin = nullptr;
        const route_step* end = nullptr;
    };

    /// Copies of the tests that an agent meets in `retries` when nothing takes over, threaded in a row. The
    /// other way out of each lies as far past `end` as the test is from `begin`, and one more. Such a way out
    /// has the step that was copied as its `subject`, and the step to go on at as its `on_failure`.
    struct row {
        const lone_test* begin = nullptr;
        const lone_test* end = nullptr;
        /// The first step of `retries` that it leaves out, if any.
        const route_step* rest = nullptr;
    };

    /// Its flag, and its code if that can be called directly.
    flag running;
    bool is_test = false;
    lone_leaf leaf;
    row rechecks;
    /// The node that it tests for, or ticks.
    const node* ticked = nullptr;
    /// What is tried again before each later tick of that node.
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
    /// How many of each row of rechecks are for the nodes above it.
    std::size_t outer_rechecks = 0;
};

/// Where calls are not turned into jumps, each threaded test takes some stack.
inline constexpr std::ptrdiff_t longest_thread = 48;

/// Fills the program's `steps`, `rechecks` and `routes`.
void compile_routes(program& code);

/// The `take` of a step that is no test, and of one that ticks the check which is its `subject`.
const lone_test* stay(const lone_test* at, const lone_test*, block_view&, std::size_t, const void*, entity);
const lone_test* take_check(const lone_test* at, const lone_test* end, block_view& where, std::size_t lane,
                            const void* host, entity self);

// What follows is inline for `population::tick`. An agent mostly passes its tests and goes on running.

VIGIL_INLINE const lone_test* take_tests(const lone_test* at, const lone_test* end, block& where,
                                         unsigned lane) {
    return at->take(at, end, where, lane, where.host, where.entities[lane]);
}

VIGIL_INLINE status tick_leaf(const route_step& at, block& where, unsigned lane) {
    return at.leaf.tick(*at.leaf.code, where, lane, where[at.leaf.states]);
}

/// Enters one step after another, until one is running or the route ends.
status enter_route(const route& way, const lone_test* at, block& where, unsigned lane);
/// The rest of a tick, for an agent whose running step is not known; or is `held`, and has just finished; or
/// is `held`, whose rechecks came to `stop` and so have not settled it.
status find_and_follow(const route& way, block& where, unsigned lane);
status leave_step(const route& way, const route_step& held, status result, block& where, unsigned lane);
status retry(const route& way, const route_step& held, const lone_test* stop, block& where, unsigned lane);

VIGIL_INLINE status tick_held(const route& way, const route_step& held, block& where, unsigned lane) {
    const status result = held.leaf.tick != nullptr ? tick_leaf(held, where, lane)
                                                    : status_of(run(*held.ticked, where, only(lane)), lane);
    return result == status::running ? result : leave_step(way, held, result, where, lane);
}

/// `IsWhole` says that no node above the route's steers, so that all the retries are its own.
template <bool IsWhole>
VIGIL_INLINE status follow_from(const route& way, const route_step& held, block& where, unsigned lane) {
    const route_step::row& row = held.rechecks;
    const lone_test* const stop = take_tests(row.begin + (IsWhole ? 0 : way.outer_rechecks), row.end, where, lane);
    if (stop != row.end || row.rest != nullptr) [[unlikely]] {
        return retry(way, held, stop, where, lane);
    }
    return tick_held(way, held, where, lane);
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
