#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/beliefs.hpp"

namespace vigil::npc {
namespace {

struct search_round {
    target place;

    void declare(ai::parameters& list) { place.declare(list, "at", "The middle of the search."); }

    bool tick(context& agent) const {
        const ai::point middle = place.find(agent);
        if (middle) {
            start_search(agent.host(), self_of(agent), *middle);
        }
        return middle.has_value();
    }
};

} // namespace

void add_belief_leaves(catalogue& known) {
    known.action("lose_track",
                 "Ends its alert, and has it search for `search_time`. Fails if it is not alert.",
                 [](context& agent) {
                     const bool alert = mind_of(agent).mood == mood::alert;
                     if (alert) {
                         lose_track(agent.host(), self_of(agent));
                     }
                     return alert;
                 });
    known.action<search_round>("start_search",
                               "Has it search round a place, as if an enemy had just been there.");
    known.action("dismiss_clue", "Forgets its clue.",
                 [](context& agent) { dismiss_clue(agent.host(), self_of(agent)); });
    known.action("calm_down", "Forgets where its enemies were, and its clue.",
                 [](context& agent) { calm_down(agent.host(), self_of(agent)); });
}

} // namespace vigil::npc
