#include "game/npc/leaves/fact_list.hpp"
#include "game/npc/leaves/leaves.hpp"

#include <array>

namespace vigil::npc {
namespace {

constexpr std::array<std::string_view, 9> change_words{"none", "stolen", "taken", "opened",  "closed",
                                                       "dark", "cut",    "moved", "switched"};

std::string_view word_for_change(const world::state& current, world::thing_id which) {
    if (which == world::thing_id::none) {
        return "none";
    }
    const level::thing_spec& spec = current.spec_of(which);
    switch (spec.acts_as) {
    case world::mechanism::pickup:
        return spec.objective ? "stolen" : "taken";
    case world::mechanism::door:
        return current[which].usually_on ? "closed" : "opened";
    case world::mechanism::alarm:
        return "cut";
    case world::mechanism::crate:
        return "moved";
    default:
        return spec.light > 0 && current[which].usually_on ? "dark" : "switched";
    }
}

struct put_right {
    using state = attempt;

    static ai::status tick(context& agent, state& own) {
        if (!own.started) {
            intent_of(agent).thing = mind_of(agent).clue.thing;
            agent.host().moves.stop(self_of(agent));
        }
        return own.carry_out(agent, world::action::put_right);
    }

    static void abort(context& agent, state& own) { own.cancel(agent); }
};

} // namespace

void add_change_leaves(catalogue& known) {
    known.condition(
        "notice_change",
        "While this is ticked, a thing that is not as it should be, or an ally who no longer comes by, "
        "becomes its clue. Succeeds while its clue is one of those.",
        [](context& agent) {
            mind& self = mind_of(agent);
            self.attentive = agent.host().now();
            return self.clue.kind == clue_kind::change || self.clue.kind == clue_kind::absence;
        });
    known.action<put_right>("put_right",
                            "Closes, lights or mends the thing that is its clue. Fails out of reach, "
                            "and for a crate or for what is gone.");
    fact_list{known}("change", "What has happened to the thing that is its clue.", change_words,
                     [](const host& at, actor_id, const mind& self) {
                         return word_for_change(at.current(), self.clue.thing);
                     });
}

} // namespace vigil::npc
