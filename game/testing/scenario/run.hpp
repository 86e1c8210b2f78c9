#pragma once

#include "game/match/bot/bot.hpp"
#include "game/testing/scenario/standing_checks.hpp"

#include <map>

namespace vigil::testing {

/// What went wrong in one run, by the scenario's rule.
using violations = std::map<std::size_t, violation>;

/// Follows one run for all of a scenario's rules. A copy goes on from where the original is.
class referee {
public:
    /// The scenario must outlive it.
    explicit referee(const scenario& tested);

    /// Call it after every step.
    void watch(const step_observer& seen);
    bool is_over(const match::match& played) const { return played.over() || played.now() >= tested_->ticks; }
    /// Until the run is over, only those that nothing can put right.
    violations verdicts(const step_observer& seen) const;

    /// By rule. An expectation with `each` has one for each actor.
    const std::vector<std::vector<judge>>& judges() const { return judges_; }
    const standing_checks& checks() const { return checks_; }

private:
    const scenario* tested_;
    std::vector<std::vector<judge>> judges_;
    standing_checks checks_;
    violations failed_checks_;
};

/// A scenario's match, with its bot if it has one.
class scenario_run {
public:
    scenario_run(const scenario& tested, std::uint64_t seed, ai::observer* bot_watcher = nullptr);

    /// Returns the input that it gave.
    match::step_input step();

    match::match played;

private:
    std::optional<match::bot> bot_;
};

/// Plays a scenario on one seed. `watcher`, unless it is null, hears of every tree.
violations run_scenario(const scenario& tested, std::uint64_t seed, ai::observer* watcher = nullptr);

/// An expectation as it is written, or what a standing check asks.
std::string demand_of(const scenario& tested, std::size_t rule);

} // namespace vigil::testing
