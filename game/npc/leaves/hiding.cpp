#include "game/npc/entities.hpp"
#include "game/npc/leaves/things.hpp"

#include <algorithm>
#include <vector>

namespace vigil::npc {
namespace {

/// It goes by where hiding places stand and which its squad has opened, never by what is in them.
struct find_hiding_place {
    ai::output<ai::entity> key;
    ai::input<ai::point> around;
    ai::input<float> within;

    void declare(ai::parameters& list) {
        list.add("key", key, "Receives the hiding place.");
        list.add("around", around, "Where the trail ends.", "last_known");
        list.add("within", within, "The longest walk from there, in tiles.", 5);
    }

    bool tick(context& agent) const {
        const host& at = agent.host();
        const world::state& current = at.current();
        const actor_id self = self_of(agent);
        const vec2 middle = agent.get(around).value_or(body_of(agent).position);
        const auto is_ruled_out = [&](world::thing_id place) {
            return std::ranges::any_of(at.npcs.squad_of(self).opened, [&](const opened_place& each) {
                return each.place == place && each.when > mind_of(agent).lead.when;
            });
        };
        world::thing_id nearest = world::thing_id::none;
        float shortest = agent.get(within);
        for (const world::thing_id each : current.things_that(world::mechanism::hiding_place)) {
            const vec2 place = current[each].position;
            if (distance(middle, place) > shortest || !current[each].on ||
                !has_key_for(current, self, each) || is_ruled_out(each) || !at.can_walk_to(self, place)) {
                continue;
            }
            const bool reaches = at.scratch.routes.find(at.grid(), middle, place, at.scratch.route).reaches;
            if (const float walk = nav::route_length(middle, at.scratch.route); reaches && walk <= shortest) {
                nearest = each;
                shortest = walk;
            }
        }
        if (nearest == world::thing_id::none) {
            agent.explain("no hiding place near there is still to be opened");
            return false;
        }
        agent.set(key, entity_of(entity_kind::thing, index_of(nearest)));
        return true;
    }
};

struct open_hiding_place {
    thing_parameter named;

    void declare(ai::parameters& list) { named.declare(list); }

    ai::status tick(context& agent) const {
        const host& at = agent.host();
        const actor_id self = self_of(agent);
        const world::thing_id place = named.find(agent);
        if (place == world::thing_id::none ||
            at.current().spec_of(place).acts_as != world::mechanism::hiding_place) {
            agent.explain("there is no such hiding place");
            return ai::status::failure;
        }
        if (!in_reach(at.current(), self, place) || !has_key_for(at.current(), self, place)) {
            agent.explain("it is out of reach, or locked");
            return ai::status::failure;
        }
        at.world.look_into(place, self);
        std::vector<opened_place>& opened = at.npcs.squads[mind_of(agent).squad].opened;
        std::erase_if(opened, [&](const opened_place& each) { return each.place == place; });
        opened.push_back({place, at.now()});
        return ai::status::success;
    }
};

} // namespace

void add_hiding_leaves(catalogue& known) {
    known.condition<find_hiding_place>(
        "find_hiding_place",
        "Writes the hiding place nearest to a point to a key, of those that its squad has "
        "not opened since its last news of the target.");
    known.action<open_hiding_place>(
        "open_hiding_place",
        "Looks into a hiding place in reach, and pulls out a body or anybody who is not an ally.");
}

} // namespace vigil::npc
