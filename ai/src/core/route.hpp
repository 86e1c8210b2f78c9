#pragma once

#include "core/node.hpp"

// Masks pay only when they hold several agents. For one agent, nodes that have a `flow`, and so do nothing
// but steer, are compiled into a *route*: jumps between the tests and the other nodes below them.
namespace vigil::ai::detail {

struct program;

/// What happens when an agent enters a node. For a node that only steers, it is what its first child does.
struct route_step {
    /// The first four are tests: of a fact or a key against a limit, or of any expression.
    enum class kind : std::uint8_t { fact, key_above, key_below, test, leaf, other };

    /// Until an agent gets from `begin` to `end`, it is trying what may take over from a running node.
    struct stretch {
        const route_step* begin = nullptr;
        const route_step* end = nullptr;
    };

    lone_test fact;
    /// Where the agent goes on failure and on success. It is always a later step, in pre-order.
    const route_step* on_failure = nullptr;
    const route_step* on_success = nullptr;
    kind is = kind::other;
    /// Whether the agent has left the route, with this `result`.
    bool is_exit = false;
    status result = status::failure;
    /// The flag of `subject`.
    flag running;

    const node* subject = nullptr;
    const expression* when = nullptr;
    lone_leaf leaf;
    /// What is tried again before each later tick of `subject`.
    std::vector<stretch> retries;
};

/// Fills the program's `steps`, and gives each route's top node its own.
void compile_routes(program& code);

} // namespace vigil::ai::detail
