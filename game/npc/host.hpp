#pragma once

#include "game/npc/movement/movement.hpp"
#include "game/npc/scene.hpp"

#include <vigil/ai/catalogue.hpp>

namespace vigil::npc {

struct direction;

/// What leaves and facts work on. They must take the whereabouts of anybody but an ally from `picture_of`,
/// never from the world.
struct host : scene {
    movement& moves;
    /// Null but while the director ticks.
    const direction* directing = nullptr;
};

using catalogue = ai::catalogue<host>;
using context = ai::context<host>;

/// An agent's entity is its actor.
constexpr actor_id actor_of(ai::entity thing) {
    return static_cast<actor_id>(thing.id);
}

constexpr ai::entity entity_of(actor_id who) {
    return who == actor_id::nobody ? ai::entity{} : ai::entity{static_cast<std::uint32_t>(who)};
}

inline actor_id self_of(const context& agent) {
    return actor_of(agent.self());
}

inline mind& mind_of(const context& agent) {
    return agent.host().npcs[self_of(agent)];
}

inline const world::actor& body_of(const context& agent) {
    return agent.host().current()[self_of(agent)];
}

inline world::intent& intent_of(const context& agent) {
    return agent.host().world.intent_of(self_of(agent));
}

/// Where `who` takes another actor to be, if it knows.
ai::point believed_position(const scene& at, actor_id who, actor_id other);

/// Stands still, facing as it does.
void halt(const context& agent);

/// A leaf's aim, which a tree gives either as a point or, in `who`, as an actor.
struct target {
    ai::input<ai::point> place;
    ai::input<ai::entity> actor;

    void declare(ai::parameters& list, const char* name, const char* description);
    /// Explains when there is none.
    ai::point find(context& agent) const;
};

/// One action of the world's, from asking for it to its result. Keep one in a leaf's state.
struct attempt {
    bool started = false;

    /// Waits until the NPC is free, starts the action, and runs until its follow-through is over. It fails
    /// when the action is refused or broken off; a blow that misses still succeeds.
    ai::status carry_out(context& agent, world::action act);
    void cancel(const context& agent) const;
};

} // namespace vigil::npc
