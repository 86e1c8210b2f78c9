#include "game/testing/scenario/explain.hpp"

#include "game/match/recording/recording.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/system.hpp"
#include "game/testing/wording.hpp"

#include <vigil/ai/journal.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <set>

namespace vigil::testing {
namespace {

using world::actor_id;

constexpr std::size_t most_explained_actors = 3;
constexpr std::size_t most_explained_nodes = 3;
constexpr std::size_t decisions_shown = 5;
/// Enough for the journal to tell that a node keeps restarting.
constexpr world::tick reasoned_ticks = 10;

bool is_dead(const match::match& played, actor_id who) {
    return who != director && !played.state()[who].alive;
}

std::vector<actor_id> explained_actors(const violation& found) {
    auto explained = found.who;
    if (explained.size() > 1) {
        std::erase(explained, actor_id::player);
    }
    explained.resize(std::min(explained.size(), most_explained_actors));
    return explained;
}

/// Reasons are costly, so it keeps them only for whom and when it is told to.
class late_journal final : public ai::journal {
public:
    explicit late_journal(const match::match& played)
        : journal([&played](ai::entity thing) { return npc::name_of(played.state(), thing); }) {}

    ai::attention watches(ai::entity self) const override {
        return watched.contains(npc::actor_of(self)) ? ai::attention::reasons : ai::attention::none;
    }

    std::set<actor_id> watched;
};

/// The last few changes in what an NPC's tree was running.
class decision_log {
public:
    void watch(const match::match& played, actor_id who) {
        if (!played.npcs().has_agent(who) || is_dead(played, who)) {
            return;
        }
        const auto& agents = played.npcs().population_of(who);
        auto running = agents.running_nodes(played.npcs().agent_of(who));
        if (running == running_) {
            return;
        }
        running_ = std::move(running);
        // Where branches run side by side, the last one says what he is doing.
        std::vector<std::string_view> labels;
        for (ai::node_id node = running_.empty() ? ai::no_node : running_.back(); node != ai::no_node;
             node = agents.tree()[node].parent) {
            if (const auto& info = agents.tree()[node];
                info.children.empty() || (node > 0 && !info.name.empty())) {
                labels.insert(labels.begin(), info.label());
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
    std::vector<ai::node_id> running_;
    std::deque<std::pair<world::tick, std::string>> decisions_;
};

std::string whereabouts(const match::match& played, actor_id who) {
    const auto& now = played.state();
    if (who == director) {
        return fmt::format("director at {}:", time_of(now.now));
    }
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

void write_reasons(const match::match& played, const ai::journal& reasons, actor_id who, const clause& about,
                   std::vector<std::string>& lines) {
    const auto* terms = terms_for(about, played, who);
    if (terms == nullptr || is_dead(played, who)) {
        return;
    }
    const auto& npcs = played.npcs();
    const auto& agents = npcs.population_of(who);
    for (const ai::node_id node :
         std::span(terms->nodes).first(std::min(terms->nodes.size(), most_explained_nodes))) {
        std::string line = fmt::format("  {}: {}", agents.tree()[node].label(),
                                       reasons.why(agents, npcs.agent_of(who), node));
        if (line != lines.back()) {
            lines.push_back(std::move(line));
        }
    }
    if (terms->when) {
        lines.push_back("  " + agents.explain(*terms->when, npcs.agent_of(who), npcs.host(),
                                              [&](ai::entity thing) { return reasons.name_of(thing); }));
    }
}

/// Words each violation as the match comes to it.
class explainer {
public:
    explainer(match::match& played, const violations& found)
        : played_(played), found_(found), reasons_(played) {
        for (const auto& [rule, each] : found) {
            due_.emplace(each.when, rule);
            for (const actor_id who : explained_actors(each)) {
                decisions_.try_emplace(who);
            }
        }
    }

    bool is_done() const { return due_.empty(); }

    void before_step() {
        reasons_.watched.clear();
        for (auto each = due_.begin(); each != due_.upper_bound(played_.now() + reasoned_ticks); ++each) {
            const auto who = explained_actors(found_.at(each->second));
            reasons_.watched.insert(who.begin(), who.end());
        }
        played_.observe(reasons_.watched.empty() ? nullptr : &reasons_);
    }

    void after_step(std::map<std::size_t, std::vector<std::string>>& lines) {
        if (is_done()) {
            return;
        }
        for (auto& [who, log] : decisions_) {
            log.watch(played_, who);
        }
        for (; !due_.empty() && due_.begin()->first <= played_.now(); due_.erase(due_.begin())) {
            write(found_.at(due_.begin()->second), lines[due_.begin()->second]);
        }
    }

private:
    void write(const violation& found, std::vector<std::string>& lines) const {
        for (const actor_id who : explained_actors(found)) {
            if (who != director && world::index_of(who) >= played_.state().actors.size()) {
                continue;
            }
            lines.push_back(whereabouts(played_, who));
            if (found.about != nullptr) {
                write_reasons(played_, reasons_, who, *found.about, lines);
            }
            if (who != actor_id::player) {
                decisions_.at(who).write(lines);
            }
        }
    }

    match::match& played_;
    const violations& found_;
    late_journal reasons_;
    /// The rules that are still to be explained, by their ticks.
    std::multimap<world::tick, std::size_t> due_;
    std::map<actor_id, decision_log> decisions_;
};

} // namespace

actor_id npc_of(const violation& found) {
    const auto npc = std::ranges::upper_bound(found.who, actor_id::player);
    return npc == found.who.end() ? actor_id::nobody : *npc;
}

explanations explain_run(const scenario& tested, std::uint64_t seed, const violations& found,
                         const std::filesystem::path& recording) {
    explanations result;
    scenario_run run(tested, seed);
    std::optional<match::recorder> recorder;
    const auto record = [&](auto write) {
        try {
            if (!recording.empty() && result.recording_error.empty()) {
                write();
            }
        } catch (const std::runtime_error& refusal) {
            result.recording_error = refusal.what();
        }
    };
    record([&] {
        std::filesystem::create_directories(recording.parent_path());
        recorder.emplace(recording).begin(run.played);
        for (const auto& [rule, each] : found) {
            recorder->add_failure({demand_of(tested, rule), each.found, each.when, npc_of(each)});
        }
    });
    explainer words(run.played, found);
    while (!run.played.over() && run.played.now() < tested.ticks && (recorder || !words.is_done())) {
        words.before_step();
        const match::step_input input = run.step();
        words.after_step(result.lines);
        record([&] { recorder->add_step(run.played, input); });
    }
    record([&] {
        recorder->add_ending(run.played);
        recorder->finish();
    });
    return result;
}

} // namespace vigil::testing
