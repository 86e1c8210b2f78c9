#pragma once

#include "game/match/script.hpp"
#include "game/testing/hunt/moves.hpp"
#include "game/testing/scenario/run.hpp"

#include <functional>

namespace vigil::testing {

/// A script that breaks one of a scenario's rules.
struct find {
    std::size_t rule = 0;
    /// Tells different faults under one standing check apart: the NPC's tree, and the branch that it was in.
    std::string cause;
    script steps;
    /// The tick by which it is certain.
    world::tick settled = 0;

    bool is_same_fault(const find& other) const { return rule == other.rule && cause == other.cause; }
};

/// A moment of a run, from which it can be played on exactly.
struct checkpoint {
    std::shared_ptr<const match::snapshot> saved;
    script steps;
    match::script_state progress;
    referee rules;
    /// The rules that were broken on the way here.
    std::vector<bool> broken;

    /// Its script, in which a wait that is under way ends at the next whole second.
    script shortest_script() const;
};

/// Plays a scenario with a script in place of its own player, just as if the scenario had that script.
class scripted_run {
public:
    /// The scenario must outlive it. `watcher`, unless it is null, hears of every tree.
    scripted_run(const scenario& hunted, script steps, ai::observer* watcher = nullptr);

    /// Only for a run that has not begun, and whose script is the checkpoint's as far as that was played.
    void resume(const checkpoint& from);
    /// Only at a snapshot tick, and not once the script `has_ended`.
    checkpoint save() const;

    /// When the script runs out, it goes on with what `more` gives. Once that gives nothing the script has
    /// ended, and the player stands. Adds the rules that are newly broken to `finds`.
    void step(const std::function<std::optional<level::script_step>()>& more, std::vector<find>& finds);

    bool is_over() const { return rules_.is_over(played_); }
    bool has_ended() const { return has_ended_; }
    const match::script_state& progress() const { return progress_; }
    const match::match& played() const { return played_; }
    const referee& rules() const { return rules_; }

private:
    std::string cause_of(std::size_t rule, const violation& found) const;

    const scenario* hunted_;
    match::match played_;
    step_observer seen_;
    referee rules_;
    script steps_;
    match::script_state progress_;
    std::vector<bool> broken_;
    bool has_ended_ = false;
};

} // namespace vigil::testing
