#include "game/testing/scenario/run.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::testing {
namespace {

std::optional<violation> joint_verdict(const std::vector<judge>& judges, const expectation& expected,
                                       const step_observer& seen, bool is_over) {
    for (const judge& each : judges) {
        if (auto found = is_over || (!expected.outcome && each.is_settled(seen.state().now))
                             ? each.verdict(seen)
                             : std::nullopt) {
            if (expected.each) {
                found->found = fmt::format("for {}, {}", actor_name(seen.state(), each.only()), found->found);
            }
            return found;
        }
    }
    if (is_over && judges.empty()) {
        return violation{.found = "it was judged on no tick: no such NPC was spawned",
                         .when = seen.state().now,
                         .is_unjudged = true};
    }
    const bool is_empty =
        is_over && expected.passes_on_nothing() &&
        std::ranges::all_of(judges, [&](const judge& each) { return each.emptiness(seen).has_value(); });
    return is_empty ? judges.front().emptiness(seen) : std::nullopt;
}

} // namespace

referee::referee(const scenario& tested) : tested_(&tested) {
    for (const expectation& expected : tested.expectations) {
        judges_.push_back(expected.each ? std::vector<judge>() : std::vector{judge(expected)});
    }
}

void referee::watch(const step_observer& seen) {
    for (std::size_t rule = 0; rule < judges_.size(); ++rule) {
        if (const expectation& expected = tested_->expectations[rule]; expected.each) {
            for (const world::actor_id who : seen.members(expected.who).subspan(judges_[rule].size())) {
                judges_[rule].emplace_back(expected, who);
            }
        }
        for (judge& each : judges_[rule]) {
            each.watch(seen);
        }
    }
    const bool is_ending = is_over(seen.played());
    for (std::size_t index = 0; index < standing_check_names.size(); ++index) {
        const auto check = static_cast<standing_check>(index);
        if (tested_->ignored[index] || failed_checks_.contains(tested_->rule_of(check))) {
            continue;
        }
        if (auto found = checks_.watch(check, seen, is_ending)) {
            failed_checks_.emplace(tested_->rule_of(check), std::move(*found));
        }
    }
}

violations referee::verdicts(const step_observer& seen) const {
    violations all = failed_checks_;
    for (std::size_t rule = 0; rule < judges_.size(); ++rule) {
        if (auto found =
                joint_verdict(judges_[rule], tested_->expectations[rule], seen, is_over(seen.played()))) {
            all.emplace(rule, std::move(*found));
        }
    }
    return all;
}

scenario_run::scenario_run(const scenario& tested, std::uint64_t seed, ai::observer* bot_watcher)
    : played(tested.content, seed) {
    if (tested.bot) {
        bot_.emplace(played, *tested.bot);
        bot_->agents().observe(bot_watcher);
    }
}

match::step_input scenario_run::step() {
    const auto input = bot_ ? match::step_input(bot_->decide(played)) : std::nullopt;
    played.step(input);
    return input;
}

violations run_scenario(const scenario& tested, std::uint64_t seed, ai::observer* watcher) {
    scenario_run run(tested, seed, watcher);
    step_observer seen(run.played, tested, watcher);
    referee rules(tested);
    while (!rules.is_over(run.played)) {
        seen.begin_step();
        run.step();
        rules.watch(seen);
    }
    return rules.verdicts(seen);
}

std::string demand_of(const scenario& tested, std::size_t rule) {
    if (const expectation* const expected = tested.expectation_of(rule)) {
        return expected->written;
    }
    const standing_check check = tested.check_of(rule);
    return fmt::format("{}: {}", standing_check_names[static_cast<std::size_t>(check)], demand_of(check));
}

} // namespace vigil::testing
