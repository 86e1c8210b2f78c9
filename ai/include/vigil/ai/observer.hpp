#pragma once

#include <vigil/ai/reason.hpp>

namespace vigil::ai {

class population;

namespace detail {
struct block;
} // namespace detail

struct node_event {
    const population& agents;
    agent_id agent;
    entity self;
    node_id node;
    double now;
};

/// One node's entry or tick, for up to 64 agents at once. The masks have a bit for each *lane*, and the agent
/// in a lane has the slot `first_slot + lane`.
struct node_batch {
    const population& agents;
    const detail::block& where;
    std::uint32_t first_slot;
    node_id node;
    double now;
    std::uint64_t members;
    /// Those of them that entered the node in this tick.
    std::uint64_t entered;
    /// The results, once it has been ticked. The members in neither failed.
    std::uint64_t succeeded = 0;
    std::uint64_t running = 0;

    node_event event(unsigned lane) const;
    status result(unsigned lane) const;
    /// The members whose reason is not empty.
    std::uint64_t with_reasons() const;
    reason why(unsigned lane) const;

    /// For noticing changes cheaply. The lanes that hold agents, and how many lanes there is room for.
    std::uint64_t alive() const;
    unsigned width() const;
    const entity* entities() const;
    const group_id* groups() const;
    /// The bits of an agent's key in each of `width` lanes; null for other scopes.
    const std::uint64_t* key_bits(key_id key) const;
    /// The bits of a key of any scope but facts.
    std::uint64_t key_bits(key_id key, unsigned lane) const;
};

/// How much an observer hears of an agent. With `aborts` the agent runs at full speed, and with `events` the
/// reasons have a cause and no more.
enum class attention : std::uint8_t { none, aborts, events, reasons };

/// Hears what happens to each node of the agents that it watches. It changes no result and no random draw,
/// and agents that it does not watch run at full speed. It must not throw, or change the population.
///
/// One agent's events come in order: `entered`, those of its children, then `ticked`; `aborted` comes for
/// children before their parent. The root's `ticked` ends that agent's tick. Agents are interleaved.
class observer {
public:
    virtual ~observer() = default;

    /// Asked for each agent before each tick, removal and reload.
    virtual attention watches(entity) const { return attention::reasons; }
    /// For the words of reasons.
    virtual std::string name_of(entity thing) const;

    virtual void entered(const node_event&) {}
    virtual void ticked(const node_event&, status, const reason&) {}
    virtual void aborted(const node_event&, const reason&) {}
    /// The agent is about to go, after any aborts. The event's node is the root.
    virtual void removed(const node_event&) {}

    /// These call `entered` and `ticked` for each member. An observer of many agents overrides them instead,
    /// and so pays for each batch and not for each agent.
    virtual void entered_together(const node_batch& batch);
    virtual void ticked_together(const node_batch& batch);
};

} // namespace vigil::ai
