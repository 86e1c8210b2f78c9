#pragma once

#include <vigil/ai/tree.hpp>

#include <deque>
#include <functional>
#include <map>

namespace vigil::ai {

/// What an agent is doing, in a few words. Both are empty while nothing runs.
struct active_branch {
    /// The outermost running node that has a name, below the root.
    std::string_view outer;
    /// The innermost one, or else the running leaf.
    std::string_view inner;
    bool inner_is_named = false;

    /// "Chase › Attack".
    std::string label() const;
};

active_branch find_active_branch(const tree& behaviour, const std::function<bool(node_id)>& is_running);

/// What each agent was doing and what happened, for a timeline. Its memory is bounded: the oldest is
/// forgotten.
class branch_history {
public:
    enum class activity : std::uint8_t { running, succeeds, fails, stopped };

    struct branch {
        /// As "Chase › Attack" or "the tree fails"; empty for an agent that has stopped.
        std::string label;
        /// The last part of it.
        std::string short_label;
    };

    /// An agent was in a branch from this time until its next stretch begins.
    struct stretch {
        double from = 0;
        std::uint32_t branch = 0;
        activity is = activity::running;
        /// Picks its colour: 0 is at ease and 3 is alarmed.
        std::uint8_t tone = 0;
    };

    /// Where marks crowd, the later kind is the one drawn.
    enum class mark_kind : std::uint8_t { note, gain, harm, warning, ending };

    struct mark {
        double at = 0;
        mark_kind kind = mark_kind::note;
        std::string words;
    };

    /// Call after a tick of the agent, in order of time, with the root's result. A root that finishes and
    /// runs again on its next tick leaves no stretch.
    void add_tick(entity self, double now, status result, const active_branch& active, std::uint8_t tone = 0);
    void add_stop(entity self, double now);
    /// In order of time.
    void add_mark(mark happened);
    void forget_after(double last);
    void forget(entity self) { lanes_.erase(self); }

    /// Oldest first.
    const std::vector<stretch>& lane(entity self) const;
    const branch& branch_of(const stretch& part) const { return branches_[part.branch]; }
    const std::deque<mark>& marks() const { return marks_; }
    /// The time of the latest tick or stop.
    double known_until() const { return known_until_; }

private:
    struct agent_lane {
        std::vector<stretch> stretches;
        /// The first of the ticks in a row on which the root has finished.
        std::optional<stretch> finished;
    };

    std::uint32_t number_of(const active_branch& active);
    void extend(agent_lane& lane, const stretch& next);

    std::map<entity, agent_lane> lanes_;
    std::deque<mark> marks_;
    std::vector<branch> branches_;
    std::map<std::string, std::uint32_t> branch_by_label_;
    double known_until_ = 0;
};

} // namespace vigil::ai
