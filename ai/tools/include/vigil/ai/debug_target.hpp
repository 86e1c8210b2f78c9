#pragma once

#include <vigil/ai/branch_history.hpp>
#include <vigil/ai/inspection.hpp>
#include <vigil/ai/journal.hpp>

namespace vigil::ai {

class live_target;

/// In the host's game seconds. `now` is before `last` while the past is being shown.
struct debug_clock {
    double first = 0;
    double now = 0;
    double last = 0;
};

/// The thing being debugged, as the panels and `vigil inspect` see it: some agents, at one moment. Agents go
/// by their entities, and need no body. A recording implements this; a running game implements `live_target`,
/// which does most of the work.
class debug_target {
public:
    virtual ~debug_target() = default;

    /// In the order in which to list them, with those that have stopped.
    virtual std::vector<entity> agents() const = 0;
    /// Of any entity, an agent or not.
    virtual std::string name_of(entity thing) const = 0;
    /// The tree that it runs or last ran. Null for one that is not there at this moment.
    virtual const tree* tree_of(entity self) const = 0;
    /// False once its tree has stopped, as at a death.
    virtual bool is_live(entity self) const = 0;

    /// These three are asked only of an agent that is live.
    virtual bool is_running(entity self, node_id node) const = 0;
    virtual node_state inspect(entity self, node_id node) const = 0;
    /// Nothing where the value is not known.
    virtual std::optional<value> get(entity self, key_id key) const = 0;

    /// From now on `account` is of this agent, with its last few seconds where those can be had.
    virtual void watch(entity self) = 0;
    /// Of the watched agent. It holds nothing of a tree other than that agent's present one.
    virtual const tick_account& account(entity self) const = 0;
    /// Why a node of the watched agent's has its present state.
    virtual explanation explain(entity self, node_id node) const {
        return ai::explain(account(self), node, [this](entity thing) { return name_of(thing); });
    }
    /// For the timeline, from `first` to `last`.
    virtual const branch_history& history() const = 0;

    virtual debug_clock clock() const = 0;
    /// While it is not paused, a recording plays on, and follows its file.
    virtual bool paused() const = 0;
    virtual void set_paused(bool paused) = 0;
    /// Goes that many of the host's ticks on or, if it `can_seek`, back.
    virtual void step(int ticks) = 0;
    virtual bool can_seek() const { return false; }
    /// Goes to the last tick at or before `time`, or else the first.
    virtual void seek(double /*time*/) {}

    /// Null for a recording, which cannot be stopped at breakpoints or changed.
    virtual live_target* live() { return nullptr; }
};

} // namespace vigil::ai
