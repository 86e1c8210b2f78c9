#include "game/npc/host.hpp"

#include "game/npc/entities.hpp"
#include "game/npc/senses/contacts.hpp"

namespace vigil::npc {
namespace {

std::string why_refused(world::action act, const world::intent& wish) {
    switch (act) {
    case world::action::shoot:
        return "it has no round loaded";
    case world::action::throw_item:
        return "it has no " + std::string(declaration_of(wish.item).name);
    case world::action::reload:
        return "it has no spare rounds, or its magazine is full";
    case world::action::take_ammunition:
        return "no ammunition box is in reach";
    case world::action::raise_alarm:
        return "no working alarm panel is in reach";
    case world::action::put_right:
        return "the thing is out of reach, as it should be, or past mending";
    default:
        return "it lacks the means";
    }
}

} // namespace

ai::point believed_position(const scene& at, actor_id who, actor_id other) {
    if (const ai::point landmark = landmark_position(at.current(), entity_of(other))) {
        return landmark;
    }
    const contact known = picture_of(at, who, other);
    return known.known ? ai::point{known.last.at} : std::nullopt;
}

void halt(const context& agent) {
    agent.host().moves.stop(self_of(agent));
    agent.host().moves.face_travel(self_of(agent));
}

void target::declare(ai::parameters& list, const char* name, const char* description) {
    list.add(name, place, description, ai::may_be_left_out);
    list.add("who", actor,
             "An actor, in place of that point. Anybody but an ally is taken to be where last known.",
             ai::may_be_left_out);
    if (place.given() == actor.given()) {
        list.reject(name, std::string{"give either \""} + name + R"(" or "who")");
    }
}

ai::point target::find(context& agent) const {
    const ai::point found = place.given()
                                ? agent.get(place)
                                : believed_position(agent.host(), self_of(agent), actor_of(agent.get(actor)));
    if (!found) {
        agent.explain(place.given() || actor_of(agent.get(actor)) == actor_id::nobody
                          ? "its target is unset"
                          : "it does not know where its target is");
    }
    return found;
}

ai::status attempt::carry_out(context& agent, world::action act) {
    const world::actor& body = body_of(agent);
    if (started) {
        if (body.result == world::action_result::done || body.result == world::action_result::missed) {
            return body.doing == world::activity::recovering ? ai::status::running : ai::status::success;
        }
        if (body.result == world::action_result::in_progress) {
            return ai::status::running;
        }
        agent.explain("it was broken off");
        return ai::status::failure;
    }
    if (body.busy()) {
        return ai::status::running;
    }
    if (!world::can_start(agent.host().current(), self_of(agent), act)) {
        if (agent.explaining()) {
            agent.explain(why_refused(act, intent_of(agent)));
        }
        return ai::status::failure;
    }
    intent_of(agent).act = act;
    started = true;
    return ai::status::running;
}

void attempt::cancel(const context& agent) const {
    if (started) {
        intent_of(agent).act = world::action::none;
        intent_of(agent).cancel = true;
    }
}

} // namespace vigil::npc
