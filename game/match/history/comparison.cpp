#include "game/match/history/comparison.hpp"

#include "game/npc/entities.hpp"
#include "game/npc/system.hpp"

#include <vigil/ai/journal.hpp>
#include <vigil/text.hpp>

#include <algorithm>

namespace vigil::match {
namespace {

/// The work of a frame, and of a whole comparison, in ticks times actors.
constexpr std::size_t frame_work = 600;
constexpr std::size_t most_work = 8'000'000;

/// An NPC's running nodes that have a name or no child.
std::vector<ai::node_id> notable_nodes(const match& played, world::actor_id who) {
    if (!played.npcs().has_agent(who)) {
        return {};
    }
    const ai::population& agents = played.npcs().population_of(who);
    auto nodes = agents.running_nodes(played.npcs().agent_of(who));
    std::erase_if(nodes, [&](ai::node_id node) {
        return agents.tree()[node].name.empty() && !agents.tree()[node].children.empty();
    });
    return nodes;
}

std::vector<std::string> notable_labels(const match& played, world::actor_id who) {
    std::vector<std::string> labels;
    for (const ai::node_id node : notable_nodes(played, who)) {
        labels.push_back(played.npcs().population_of(who).tree()[node].label());
    }
    return labels;
}

class journal_of_one final : public ai::journal {
public:
    journal_of_one(const match& played, world::actor_id who)
        : journal([&played](ai::entity thing) { return npc::name_of(played.state(), thing); }), who_(who) {}

    ai::attention watches(ai::entity self) const override {
        return self == npc::entity_of(who_) ? ai::attention::reasons : ai::attention::none;
    }

private:
    world::actor_id who_;
};

/// `theirs` is what the NPC runs in the other match.
decision decision_of(const match& played, const ai::journal& reasons, world::actor_id who,
                     const std::vector<std::string>& theirs) {
    const auto own = notable_labels(played, who);
    if (!played.npcs().has_agent(who)) {
        return {"nothing", "it is dead"};
    }
    const ai::population& agents = played.npcs().population_of(who);
    const ai::tree& tree = agents.tree();
    const auto nodes = notable_nodes(played, who);
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(own, theirs).in1 - own.begin());
    std::vector<std::string> parts;
    const auto explain = [&](ai::node_id node) {
        parts.push_back(tree[node].label() + ": " + reasons.why(agents, played.npcs().agent_of(who), node));
    };
    if (shared < own.size()) {
        explain(nodes[shared]);
    }
    if (shared < theirs.size()) {
        // The other match's branch is most likely the one of that label below what both run.
        const auto below = tree.nodes().begin() + (shared > 0 ? nodes[shared - 1] : 0);
        const auto found = std::find_if(below, tree.nodes().end(), [&](const ai::node_info& node) {
            return node.label() == theirs[shared];
        });
        if (const auto node = found != tree.nodes().end()
                                  ? std::optional(static_cast<ai::node_id>(found - tree.nodes().begin()))
                                  : tree.find_node(theirs[shared])) {
            explain(*node);
        } else {
            parts.push_back("this tree has no " + theirs[shared]);
        }
    }
    return {own.empty() ? "nothing" : listed(own, " > ", " > "), listed(parts, "; ")};
}

} // namespace

comparison::replay::replay(const match& like, std::shared_ptr<const snapshot> start, const timeline& given)
    : played(like.loaded(), like.seed()), inputs(given), saved(std::move(start)) {
    played.restore(*saved);
}

void comparison::replay::step() {
    if (played.at_snapshot_tick()) {
        saved = played.save();
    }
    for (const timed_command& each : inputs.commands_at(played.now())) {
        played.apply(each.given);
    }
    played.step(inputs.input_at(played.now()));
}

comparison::comparison(const match& played, std::shared_ptr<const snapshot> start,
                       std::shared_ptr<const timeline> before, const timeline& after)
    : from_(played.now()), inputs_before_(std::move(before)), before_(played, start, *inputs_before_),
      after_(played, std::move(start), after) {
    tracks_.add_poses(before_.played);
}

bool comparison::work() {
    const std::size_t actors = before_.played.state().actors.size();
    const tick began = before_.played.now();
    for (std::size_t done = 0; done < std::max(frame_work, 2 * actors); done += actors) {
        const bool is_searching = !difference_ && !after_.played.over();
        if (!before_.can_step() || (is_searching && !after_.can_step()) ||
            before_.played.now() - from_ > static_cast<tick>(most_work / actors)) {
            break;
        }
        before_.step();
        tracks_.add_poses(before_.played);
        if (is_searching) {
            after_.step();
            look_for_difference();
        }
    }
    return before_.played.now() != began;
}

void comparison::look_for_difference() {
    const tick now = before_.played.now();
    const std::size_t actors =
        std::min(before_.played.state().actors.size(), after_.played.state().actors.size());
    for (std::size_t index = 1; index < actors && !difference_; ++index) {
        const world::actor_id who = world::actor_at(index);
        const auto before = notable_labels(before_.played, who);
        const auto after = notable_labels(after_.played, who);
        if (before == after) {
            continue;
        }
        const auto decide_again = [&](const replay& way, const std::vector<std::string>& theirs) {
            replay again(way.played, way.saved, way.inputs);
            journal_of_one reasons(again.played, who);
            again.played.observe(&reasons);
            while (again.played.now() < now && again.can_step()) {
                again.step();
            }
            again.played.observe(nullptr);
            return decision_of(again.played, reasons, who, theirs);
        };
        difference_ = {now, who, decide_again(before_, after), decide_again(after_, before)};
    }
}

} // namespace vigil::match
