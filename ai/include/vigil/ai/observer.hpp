#pragma once

#include <vigil/ai/types.hpp>

namespace vigil::ai {

class population;

/// What decided a result or an abort, where it was more than a child's or a leaf's own result.
enum class cause : std::uint8_t {
    none,
    condition_true,
    /// A `condition` failed, or a `conditional` refused its child.
    condition_false,
    cooling_down,
    limit_reached,
    timed_out,
    unlucky,
    interrupted,
    no_permit,
    queued,
    waiting,
    no_candidate,
    no_plan,
    forced,
    threw,
    /// Aborts only: a sibling took over, an ancestor ended, the agent was removed, or the tree was reloaded.
    preempted,
    cut_short,
    removed,
    reloaded,
};

struct reason {
    ai::cause cause = ai::cause::none;
    /// With real values: "`distance` (7.2) < 1.5 is false". Empty unless the agent is watched for `reasons`.
    std::string text;
};

struct node_event {
    const population& agents;
    agent_id agent;
    entity self;
    node_id node;
    double now;
};

enum class attention : std::uint8_t { none, events, reasons };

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
    virtual std::string name_of(entity thing) const { return to_string(value{thing}); }

    virtual void entered(const node_event&) {}
    virtual void ticked(const node_event&, status, const reason&) {}
    virtual void aborted(const node_event&, const reason&) {}
};

} // namespace vigil::ai
