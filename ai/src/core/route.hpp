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
        /// Where an agent has nothing more to try: `end`, unless it leaves out `retries` from `rest` on.
        const lone_test* all_clear = nullptr;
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

status tick_node(const route_step& at, block& where, unsigned lane);

/// For a step that is running.
VIGIL_INLINE status tick_step(const route_step& at, block& where, unsigned lane) {
    if (at.leaf.tick == nullptr) [[unlikely]] {
        return tick_node(at, where, lane);
    }
    return tick_leaf(at, where, lane);
}

/// Enters one step after another, until one is running or the route ends.
status enter_route(const route& way, const lone_test* at, block& where, unsigned lane);
/// The rest of a tick, for an agent whose running step has just finished, or whose rechecks came to `stop`.
status leave_step(const route& way, const route_step& held, status result, block& where, unsigned lane);
status retry(const route& way, const route_step& held, const lone_test* stop, block& where, unsigned lane);

/// The agent's running step, if the one that it last held still is.
VIGIL_INLINE const route_step* held_step(const route& way, const block& where, unsigned lane) {
    const std::size_t place = where[way.places][lane];
    return place != 0 && has(where[way.origin[place].running], lane) ? way.origin + place : nullptr;
}

} // namespace vigil::ai::detail
