#include "game/npc/leaves/leaves.hpp"
#include "game/npc/tactics/squads.hpp"

#include <string>

namespace vigil::npc {
namespace {

struct take_role {
    /// The choices leave out `none`, so they start one before the roles.
    enum class choice : std::uint8_t {};
    choice chosen{};

    void declare(ai::parameters& list) {
        list.add("role", chosen, {role_names.begin() + 1, role_names.end()}, "What it is willing to do.");
    }

    bool tick(context& agent) const {
        if (volunteer(agent.host(), self_of(agent), static_cast<role>(static_cast<int>(chosen) + 1))) {
            return true;
        }
        if (agent.explaining()) {
            agent.explain("its role is " + std::string{name_of(mind_of(agent).role)} +
                          ": the squad has not picked it for this");
        }
        return false;
    }
};

struct sound_alarm {
    using state = attempt;

    static ai::status tick(context& agent, state& own) {
        const host& at = agent.host();
        const world::thing_id panel = nearest_panel(at, self_of(agent));
        const vec2 place = body_of(agent).position;
        if (panel != world::thing_id::none && !at.current()[panel].on &&
            distance(place, at.current()[panel].position) <= world::reach) {
            learn_of_cut_panel(at, self_of(agent), panel);
            agent.explain("the panel's wires are cut");
            return ai::status::failure;
        }
        const mind& self = mind_of(agent);
        const std::vector<evidence>& signs = self.memory.evidence;
        intent_of(agent).aim = self.last_known().value_or(self.has_clue() ? self.clue.at
                                                          : signs.empty() ? place
                                                                          : signs.back().at);
        halt(agent);
        return own.carry_out(agent, world::action::raise_alarm);
    }

    static void abort(context& agent, state& own) { own.cancel(agent); }
};

} // namespace

void add_squad_leaves(catalogue& known) {
    known.condition<take_role>("role",
                               "Volunteers for a role, and succeeds while the squad has given it to this "
                               "NPC. The role goes back when this is no longer ticked.");
    known.action<sound_alarm>("raise_alarm",
                              "Works an alarm panel in reach, which tells all its allies where its target "
                              "was last known to be. Fails if the panel is cut.");
}

} // namespace vigil::npc
