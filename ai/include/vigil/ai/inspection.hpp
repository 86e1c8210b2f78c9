#pragma once

#include <vigil/ai/types.hpp>

#include <vector>

namespace vigil::ai {

struct timer_state {
    double left = 0;
    double total = 0;
};

struct count_state {
    std::uint32_t done = 0;
    /// Nothing for no end, or when it has not been read yet.
    std::optional<std::uint32_t> of;
};

/// One semaphore, in the scope of one agent.
struct permit_state {
    std::string name;
    ai::scope scope = ai::scope::agent;
    std::uint32_t permits = 0;
    /// From every population on the same boards.
    std::vector<entity> holders;
    /// The head first.
    std::vector<entity> queue;
};

/// A utility child as of its selector's last tick: `total = score + inertia - fatigue + noise`.
struct utility_state {
    node_id child = no_node;
    double score = 0;
    double inertia = 0;
    double fatigue = 0;
    double noise = 0;
    double total = 0;
};

/// What one node holds for one agent. Each type fills what it has.
struct node_state {
    bool running = false;
    std::optional<status> forced;
    /// A running `wait` or `timeout`; a `cooldown` or `chance` that is refusing.
    std::optional<timer_state> timer;
    /// `limit`, and a running `repeat` or `until_success`.
    std::optional<count_state> count;
    std::optional<permit_state> permits;
    std::vector<utility_state> utilities;
    /// The plan of a running `planner`, or the order of a running random or priority composite.
    std::vector<node_id> order;
    bool is_plan = false;
    /// How many of `order` have finished.
    std::size_t step = 0;
};

} // namespace vigil::ai
