#include "game/npc/leaves/fact_list.hpp"
#include "game/npc/leaves/leaves.hpp"

#include <algorithm>
#include <vector>

namespace vigil::npc {
namespace {

/// The kind of evidence that weighs most.
std::string_view chief_worry(const memory& kept, tick now) {
    std::string_view worst = "nothing";
    float most = 0;
    for (std::size_t index = 0; index < evidence_declarations.size() && kept.wary(now); ++index) {
        const evidence_declaration& each = evidence_declarations[index];
        if (const float weight =
                each.weight * static_cast<float>(kept.count(static_cast<evidence_kind>(index), now));
            weight > 0 && weight >= most) {
            most = weight;
            worst = each.name;
        }
    }
    return worst;
}

} // namespace

void add_memory_facts(catalogue& known) {
    const fact_list add{known};
    add("wariness", "The weight of its evidence that something is wrong.",
        [](const host& at, actor_id, const mind& self) { return self.memory.wariness(at.now()); });
    add("wary", "That is 1 or more.",
        [](const host& at, actor_id, const mind& self) { return self.memory.wary(at.now()); });
    std::vector<std::string_view> worries{"nothing"};
    for (const evidence_declaration& each : evidence_declarations) {
        worries.push_back(each.name);
    }
    add("wary_of", "The kind of evidence that weighs most while it is wary.", worries,
        [](const host& at, actor_id, const mind& self) { return chief_worry(self.memory, at.now()); });
    add("bodies_found", "How many of its allies' bodies it has seen or been told of.",
        [](const host& at, actor_id who, const mind& self) {
            return static_cast<double>(std::ranges::count_if(
                self.memory.bodies, [&](actor_id body) { return at.current().is_ally(who, body); }));
        });
    add("stones_heard", "How many stones it has heard fall in the last two minutes.",
        [](const host& at, actor_id, const mind& self) {
            return self.memory.count(evidence_kind::stone, at.now());
        });
    add("knows_of_theft", "It has seen or been told that an objective is gone.",
        [](const host&, actor_id, const mind& self) {
            return self.memory.latest(evidence_kind::theft) != world::long_ago;
        });
    add("time_since_theft",
        "Seconds since the latest theft that it knows of was found out; infinite with none.",
        [](const host& at, actor_id, const mind& self) {
            return seconds_since(at, self.memory.latest(evidence_kind::theft));
        });
    add("time_since_body", "The same for a body.", [](const host& at, actor_id, const mind& self) {
        return seconds_since(at, self.memory.latest(evidence_kind::body));
    });
    add("time_since_loss", "Seconds since an ally fell before its eyes or at its side; infinite if none has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.memory.last_loss); });
    add("loss_position", "Where that ally fell, or unset.", [](const host&, actor_id, const mind& self) {
        return self.memory.last_loss != world::long_ago ? ai::point{self.memory.loss_at} : std::nullopt;
    });
}

} // namespace vigil::npc
