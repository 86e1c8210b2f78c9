#include "game/testing/hunt/scripted_run.hpp"

#include "game/npc/system.hpp"
#include "game/testing/scenario/explain.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::testing {
namespace {

constexpr world::tick verdict_interval = 30;
/// A move may be over before it takes a tick, as a walk to where the player stands is.
constexpr int most_moves_in_a_tick = 12;

} // namespace

script checkpoint::shortest_script() const {
    script cut = steps;
    if (!cut.empty() && is_standing(cut.back().kind)) {
        cut.back().seconds = static_cast<float>(std::ceil(world::to_seconds(progress.ticks)));
    }
    return cut;
}

scripted_run::scripted_run(const scenario& hunted, script steps, ai::observer* watcher)
    : hunted_(&hunted), played_(hunted.content, hunted.first_seed), seen_(played_, hunted, watcher),
      rules_(hunted), steps_(std::move(steps)), broken_(hunted.rule_count()) {}

void scripted_run::resume(const checkpoint& from) {
    played_.restore(*from.saved);
    progress_ = from.progress;
    rules_ = from.rules;
    broken_ = from.broken;
}

checkpoint scripted_run::save() const {
    return {played_.save(), steps_, progress_, rules_, broken_};
}

std::string scripted_run::cause_of(std::size_t rule, const violation& found) const {
    const world::actor_id who = npc_of(found);
    if (hunted_->expectation_of(rule) != nullptr || who == world::actor_id::nobody ||
        !played_.npcs().has_agent(who)) {
        return "";
    }
    const ai::population& agents = played_.npcs().population_of(who);
    for (const ai::node_id node : agents.running_nodes(played_.npcs().agent_of(who))) {
        if (node > 0 && !agents.tree()[node].name.empty()) {
            return agents.tree().file() + ' ' + agents.tree()[node].name;
        }
    }
    return agents.tree().file();
}

void scripted_run::step(const std::function<std::optional<level::script_step>()>& more,
                        std::vector<find>& finds) {
    level::player_input input = match::follow_script(steps_, played_.state(), progress_);
    for (int added = 0; progress_.step == steps_.size() && !has_ended_; ++added) {
        const auto move = more && added < most_moves_in_a_tick ? more() : std::nullopt;
        has_ended_ = !move;
        if (move) {
            steps_.push_back(*move);
            input = match::follow_script(steps_, played_.state(), progress_);
        }
    }
    seen_.begin_step();
    played_.step(input);
    rules_.watch(seen_);
    if (played_.now() % verdict_interval != 0 && !is_over()) {
        return;
    }
    for (const auto& [rule, found] : rules_.verdicts(seen_)) {
        if (!broken_[rule] && !found.is_unjudged) {
            broken_[rule] = true;
            const auto begun = static_cast<std::ptrdiff_t>(std::min(progress_.step + 1, steps_.size()));
            finds.push_back(
                {rule, cause_of(rule, found), {steps_.begin(), steps_.begin() + begun}, played_.now()});
        }
    }
}

} // namespace vigil::testing
