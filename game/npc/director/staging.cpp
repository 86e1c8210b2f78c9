#include "game/npc/director/director.hpp"
#include "game/npc/entities.hpp"

// How the director moves actors on and off the stage, and what they carry.
namespace vigil::npc {
namespace {

actor_id actor_or_explain(context& agent, const ai::input<ai::entity>& who) {
    const actor_id found = actor_in(agent.host().current(), agent.get(who));
    if (found == actor_id::nobody) {
        agent.explain("there is no such actor");
    }
    return found;
}

struct teleport_leaf {
    ai::input<ai::entity> who;
    ai::input<ai::point> to;

    void declare(ai::parameters& list) {
        list.add("who", who, "An actor.", "player");
        list.add("to", to, "Where.");
    }

    bool tick(context& agent) const {
        const actor_id moved = actor_or_explain(agent, who);
        const ai::point place = agent.get(to);
        if (moved != actor_id::nobody && (!place || !agent.host().world.teleport(moved, *place))) {
            agent.explain("nobody can stand there");
            return false;
        }
        return moved != actor_id::nobody;
    }
};

struct remove_leaf {
    ai::input<ai::entity> who;

    void declare(ai::parameters& list) { list.add("who", who, "An NPC or a body."); }

    bool tick(context& agent) const {
        const actor_id leaving = actor_or_explain(agent, who);
        const bool is_npc = leaving != actor_id::nobody && leaving != actor_id::player;
        if (is_npc) {
            agent.host().world.remove(leaving);
        }
        return is_npc;
    }
};

template <bool Given>
struct hand_key : carried_key {
    bool tick(context& agent) const {
        const actor_id carrier = actor_or_explain(agent, who);
        if (carrier != actor_id::nobody) {
            agent.host().world.set_carried(carrier, agent.host().current().catalogue->key_named(key), Given);
        }
        return carrier != actor_id::nobody;
    }
};

} // namespace

void add_staging_leaves(catalogue& known) {
    known.action<teleport_leaf>("teleport", "Puts an actor somewhere else at once.");
    known.action<remove_leaf>("remove", "Takes an NPC or a body out of the match, leaving nothing to find.");
    known.action("revive_player",
                 "Gives the player full health. On the tick of their death, the match goes on.",
                 [](context& agent) { agent.host().world.revive_player(); });
    known.action<hand_key<true>>(std::string(giving_leaf), "Gives an actor a key.");
    known.action<hand_key<false>>("take", "Takes a key from an actor, alive or dead.");
}

} // namespace vigil::npc
