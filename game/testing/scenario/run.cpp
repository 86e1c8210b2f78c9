#include "game/testing/scenario/run.hpp"

#include "game/match/bot/bot.hpp"
#include "game/match/recording/recording.hpp"
#include "game/npc/system.hpp"
#include "game/testing/scenario/standing_checks.hpp"
#include "game/testing/wording.hpp"

#include <fmt/format.h>

#include <deque>

namespace vigil::testing {
namespace {

using world::actor_id;

constexpr std::size_t most_explained_actors = 3;
constexpr std::size_t most_explained_nodes = 3;
constexpr std::size_t decisions_shown = 5;

/// A scenario's match, with its bot if it has one.
class performance {
public:
    performance(const scenario& tested, std::uint64_t seed, ai::observer* bot_watcher = nullptr)
        : played(tested.content, seed), length_(tested.ticks) {
        if (tested.bot) {
            bot_.emplace(played, *tested.bot);
            bot_->agents().observe(bot_watcher);
        }
    }

    bool is_over() const { return played.over() || played.now() >= length_; }

    match::step_input step() {
        const auto input = bot_ ? match::step_input(bot_->decide(played)) : std::nullopt;
        played.step(input);
        return input;
    }

    match::match played;

private:
    world::tick length_;
    std::optional<match::bot> bot_;
};

/// The last few changes in what an NPC's tree was running.
class decision_log {
public:
    void watch(const match::match& played, actor_id who) {
        const auto& agents = played.npcs().population_of(who);
        std::vector<std::string_view> labels;
        if (played.state()[who].alive) {
            for (const ai::node_id node : agents.running_nodes(played.npcs().agent_of(who))) {
                if (const auto& info = agents.tree()[node];
                    info.children.empty() || (node > 0 && !info.name.empty())) {
                    labels.push_back(info.label());
                }
            }
        }
        auto path = fmt::format("{}", fmt::join(labels, " > "));
        if (!path.empty() && (decisions_.empty() || decisions_.back().second != path)) {
            decisions_.emplace_back(played.now(), std::move(path));
        }
        if (decisions_.size() > decisions_shown) {
            decisions_.pop_front();
        }
    }

    void write(std::vector<std::string>& lines) const {
        lines.emplace_back(decisions_.empty() ? "  no node of its tree has kept running"
                                              : "  last decisions:");
        for (const auto& [when, path] : decisions_) {
            lines.push_back(fmt::format("  {:>9}  {}", time_of(when), path));
        }
    }

private:
    std::deque<std::pair<world::tick, std::string>> decisions_;
};

std::string whereabouts(const match::match& played, actor_id who) {
    const auto& now = played.state();
    auto text =
        fmt::format("{} at {}: {}", now.name_of(who), time_of(now.now), position_text(now[who].position));
    if (!now[who].alive) {
        return text + ", dead";
    }
    text += fmt::format(", health {}, speed {}", short_number(now[who].health),
                        short_number(length(now[who].velocity)));
    if (who == actor_id::player) {
        return text;
    }
    const auto held = played.npcs().held_semaphores(who);
    return fmt::format("{}, {}, {} tiles from the player{}", text, npc::name_of(played.minds()[who].mood),
                       short_number(distance(now[who].position, now.player().position)),
                       held.empty() ? "" : ", holding " + listed(held));
}

void write_reasons(const witness& seen, actor_id who, const clause& about, std::vector<std::string>& lines) {
    const auto* terms = seen.terms_for(about, who);
    if (terms == nullptr || !seen.state()[who].alive) {
        return;
    }
    const auto& npcs = seen.played().npcs();
    const auto& agents = npcs.population_of(who);
    for (const ai::node_id node :
         std::span(terms->nodes).first(std::min(terms->nodes.size(), most_explained_nodes))) {
        lines.push_back(
            fmt::format("  {}: {}", agents.tree()[node].label(), seen.why(agents, npcs.agent_of(who), node)));
    }
    if (terms->when) {
        lines.push_back("  " + agents.explain(*terms->when, npcs.agent_of(who), npcs.host(),
                                              [&](ai::entity thing) { return seen.name_of(thing); }));
    }
}

} // namespace

run_faults run_scenario(const scenario& tested, std::uint64_t seed, ai::coverage* counter) {
    std::vector<std::pair<std::size_t, judge>> judges;
    for (std::size_t rule = 0; rule < tested.expectations.size(); ++rule) {
        const auto& expected = tested.expectations[rule];
        if (!expected.each) {
            judges.emplace_back(rule, judge(expected, expected.who));
            continue;
        }
        for (const actor_id& who : expected.who) {
            judges.emplace_back(rule, judge(expected, {&who, 1}));
        }
    }
    performance run(tested, seed, counter);
    witness seen(run.played, {}, counter);
    run_faults faults;
    while (!run.is_over()) {
        seen.begin_step();
        run.step();
        for (auto& [rule, each] : judges) {
            each.watch(seen);
        }
        for (std::size_t check = 0; check < standing_check_names.size(); ++check) {
            const std::size_t rule = tested.expectations.size() + check;
            if (tested.ignored[check] || faults.contains(rule)) {
                continue;
            }
            if (auto fault = find_fault(static_cast<standing_check>(check), seen, run.is_over())) {
                faults.emplace(rule, std::move(*fault));
            }
        }
    }
    for (const auto& [rule, each] : judges) {
        if (auto fault = faults.contains(rule) ? std::nullopt : each.verdict(run.played.state())) {
            if (tested.expectations[rule].each) {
                fault->found = fmt::format("for {}, {}", run.played.state().name_of(each.actors().front()),
                                           fault->found);
            }
            faults.emplace(rule, std::move(*fault));
        }
    }
    return faults;
}

std::vector<std::string> explain_fault(const scenario& tested, std::uint64_t seed, const shortfall& fault) {
    auto explained = fault.who;
    if (explained.size() > 1) {
        std::erase(explained, actor_id::player);
    }
    explained.resize(std::min(explained.size(), most_explained_actors));
    std::vector<decision_log> decisions(explained.size());

    performance run(tested, seed);
    witness seen(run.played, explained, nullptr);
    while (!explained.empty() && run.played.now() < fault.when && !run.is_over()) {
        seen.begin_step();
        run.step();
        for (std::size_t index = 0; index < explained.size(); ++index) {
            if (explained[index] != actor_id::player) {
                decisions[index].watch(run.played, explained[index]);
            }
        }
    }
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < explained.size(); ++index) {
        lines.push_back(whereabouts(run.played, explained[index]));
        if (fault.about != nullptr) {
            write_reasons(seen, explained[index], *fault.about, lines);
        }
        if (explained[index] != actor_id::player) {
            decisions[index].write(lines);
        }
    }
    return lines;
}

void record_run(const scenario& tested, std::uint64_t seed, const std::filesystem::path& file) {
    performance run(tested, seed);
    match::recorder recording(file);
    recording.begin(run.played);
    while (!run.is_over()) {
        const auto input = run.step();
        recording.add_step(run.played, input);
    }
    recording.finish();
}

} // namespace vigil::testing
