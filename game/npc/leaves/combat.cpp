#include "game/nav/rays.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/contacts.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::npc {
namespace {

struct strike {
    static constexpr ai::node_traits traits{.attacks_near = true};

    ai::input<ai::entity> victim;
    ai::input<float> lunge;

    struct state {
        attempt blow;
        actor_id other = actor_id::nobody;
        /// Where the blow will land.
        vec2 mark;
    };

    void declare(ai::parameters& list) {
        list.add("who", victim, "Whom to hit. Left out, it is its `target`.", ai::may_be_left_out);
        list.add("lunge", lunge, "The share of `chase_speed` at which it goes for its mark as it winds up.",
                 0);
    }

    ai::status tick(context& agent, state& own) const {
        const host& at = agent.host();
        const actor_id self = self_of(agent);
        if (!own.blow.started) {
            own.other = victim.given() ? actor_of(agent.get(victim)) : mind_of(agent).target();
        }
        const contact known = picture_of(at, self, own.other);
        const bool released = own.blow.started && body_of(agent).result != world::action_result::in_progress;
        if (!known.known || (known.dead && !released)) {
            agent.explain(known.known ? "its target is dead" : "it does not know where its target is");
            abort(agent, own);
            return ai::status::failure;
        }
        intent_of(agent).target = own.other;
        // It commits to where a moving victim is heading, so a change of course dodges the blow.
        const vec2 velocity = known.last.velocity;
        if (!own.blow.started || velocity == vec2{}) {
            own.mark = known.last.at + velocity * at.current().stats_of(self).attack_windup;
        }
        at.moves.face_point(self, own.mark);
        const float share = agent.get(lunge);
        const vec2 offset = own.mark - body_of(agent).position;
        const level::stats& stats = at.current().stats_of(self);
        const float braking = length_squared(body_of(agent).velocity) / (2 * stats.acceleration);
        if (share > 0 && body_of(agent).doing == world::activity::winding_up &&
            length(offset) - braking > close_share * stats.attack_range) {
            at.moves.strafe(at.current(), self, normalized(offset),
                            {.pace = world::gait::run, .speed_share = share});
        } else {
            at.moves.stop(self);
        }
        const ai::status result = own.blow.carry_out(agent, world::action::strike);
        if (result != ai::status::running) {
            at.moves.stop(self);
        }
        return result;
    }

    static void abort(context& agent, state& own) {
        own.blow.cancel(agent);
        halt(agent);
    }

    /// A lunge stops at this share of its reach.
    static constexpr float close_share = 0.7F;
};

struct block {
    static ai::status tick(context& agent) {
        intent_of(agent).blocking = true;
        return ai::status::running;
    }

    static void abort(context& agent) { intent_of(agent).blocking = false; }
};

struct circle {
    target centre;
    ai::input<float> radius;
    ai::input<float> speed;

    struct state {
        /// 1 or -1 for the way round, and 0 where there is room for neither.
        float way = 0;
        world::tick decided = world::long_ago;
        world::tick hemmed_in = world::long_ago;
        bool catching_up = false;
    };

    void declare(ai::parameters& list) {
        centre.declare(list, "target", "What to go round.");
        list.add("radius", radius, "How far from it to keep, in tiles.", 2);
        list.add("speed", speed, "Multiplies `speed`.", 0.7);
    }

    ai::status tick(context& agent, state& own) const {
        const host& at = agent.host();
        const actor_id self = self_of(agent);
        const ai::point middle = centre.find(agent);
        if (!middle) {
            halt(agent);
            return ai::status::failure;
        }
        at.moves.face_point(self, *middle);
        own.hemmed_in = at.moves.status(self) == move_status::blocked ? at.now() : own.hemmed_in;
        if (at.now() - own.hemmed_in < commitment / 2) {
            at.moves.stop(self);
            return ai::status::running;
        }
        const vec2 place = body_of(agent).position;
        const float ring = agent.get(radius);
        const float excess = distance(place, *middle) - ring;
        const auto has_clear_run = [&](vec2 from) {
            return nav::line_of_sight(at.grid(), from, *middle, nav::blocks_sight | nav::blockers::low_cover);
        };
        own.catching_up = excess > (own.catching_up ? 0.2F : left_behind) || !has_clear_run(place);
        if (own.catching_up) {
            at.moves.go_to(at.current(), self, *middle, {.pace = world::gait::run});
            return ai::status::running;
        }
        const vec2 outward = normalized(place - *middle);
        const auto has_room = [&](vec2 direction) {
            const vec2 ahead = place + direction * look_ahead;
            return nav::can_walk_straight(at.grid().land(), place, ahead) && has_clear_run(ahead);
        };
        if (at.now() - own.decided >= commitment) {
            own.decided = at.now();
            const float preferred = way_from_allies(agent, *middle, ring);
            own.way = has_room(perpendicular(outward) * preferred)    ? preferred
                      : has_room(perpendicular(outward) * -preferred) ? -preferred
                                                                      : 0;
        } else if (!has_room(perpendicular(outward) * own.way)) {
            own.way = 0;
        }
        const float correction = std::clamp(-2 * excess, -1.5F, 1.5F);
        const vec2 wish = perpendicular(outward) * own.way +
                          (has_room(correction < 0 ? -outward : outward) ? outward * correction : vec2{});
        // It takes more to set it off than to keep it going, so that it does not shuffle.
        if (length(wish) < (at.moves.status(self) == move_status::idle ? 0.8F : 0.2F)) {
            at.moves.stop(self);
        } else {
            at.moves.strafe(at.current(), self, normalized(wish),
                            {.speed_share = agent.get(speed) * length(wish)});
        }
        return ai::status::running;
    }

    static void abort(context& agent, state&) { halt(agent); }

    /// Away from the nearest ally on the ring, so that they spread round it.
    static float way_from_allies(context& agent, vec2 middle, float ring) {
        const host& at = agent.host();
        const vec2 place = body_of(agent).position;
        const actor_id ally = at.nearest_ally(self_of(agent), 2 * ring);
        const float side = ally == actor_id::nobody ? static_cast<float>(agent.random(-1, 1))
                                                    : cross(at.position_of(ally) - middle, place - middle);
        return side < 0 ? -1 : 1;
    }

    /// Further outside the ring than this, it runs.
    static constexpr float left_behind = 0.9F;
    static constexpr float look_ahead = 0.6F;
    static constexpr world::tick commitment = world::to_ticks(1.5);
};

} // namespace

void add_combat_leaves(catalogue& known) {
    known.action<strike>("strike", "Winds up one blow at where its victim will be. Succeeds whether or not "
                                   "it hits, and fails at the dead.");
    known.action<block>("block", "Turns aside blows from the front, staggering whoever struck, while the NPC "
                                 "does other things. Never ends.");
    known.action<circle>("circle", "Sidesteps round something, facing it, keeping a clear run at it and "
                                   "spreading out from allies. Never ends.");
}

} // namespace vigil::npc
