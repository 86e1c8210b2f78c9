#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"
#include "game/npc/leaves/leaves.hpp"

namespace vigil::npc {
namespace {

/// The cosine of the angle within which an NPC is facing something.
constexpr float facing_cosine = 0.98F;
/// One that cannot turn stops trying after this.
constexpr tick longest_turn = world::to_ticks(2);
/// A look that would meet a wall within this is turned aside.
constexpr float worth_seeing = 3;

struct timed {
    tick ends = 0;

    void start(const context& agent, double seconds) { ends = agent.host().now() + world::to_ticks(seconds); }
    bool over(const context& agent) const { return agent.host().now() >= ends; }
};

struct face {
    target watched;
    ai::input<double> seconds;

    using state = timed;

    void declare(ai::parameters& list) {
        watched.declare(list, "target", "What to face. It is followed if it changes.");
        list.add("seconds", seconds, "How long to go on watching, from the start.", 0);
    }

    void enter(context& agent, state& own) const {
        own.start(agent, agent.get(seconds));
        agent.host().moves.stop(self_of(agent));
    }

    ai::status tick(context& agent, state& own) const {
        const ai::point place = watched.find(agent);
        if (!place) {
            return ai::status::failure;
        }
        agent.host().moves.face_point(self_of(agent), *place);
        if (!own.over(agent)) {
            return ai::status::running;
        }
        const vec2 offset = *place - body_of(agent).position;
        const bool faces = length(offset) < nav::actor_radius ||
                           dot(body_of(agent).facing, normalized(offset)) > facing_cosine;
        return faces || agent.host().now() >= own.ends + longest_turn ? ai::status::success
                                                                      : ai::status::running;
    }
};

/// The heading near `wanted` with the longest view, so that nobody stares at a wall.
vec2 open_direction(const nav::grid& map, vec2 eye, float wanted) {
    vec2 best;
    float longest = -1;
    for (const float aside : {0.0F, 25.0F, -25.0F, 50.0F, -50.0F}) {
        const vec2 direction = direction_of(wanted + to_radians(aside));
        const auto hit = nav::cast_ray(map, eye, eye + direction * worth_seeing);
        if (!hit) {
            return direction;
        }
        if (hit->share > longest) {
            longest = hit->share;
            best = direction;
        }
    }
    return best;
}

struct look {
    ai::input<float> angle;
    ai::input<double> seconds;

    using state = timed;

    void declare(ai::parameters& list) {
        list.add("angle", angle, "Degrees to the right of the way that it faced on arriving.");
        list.add("seconds", seconds, "How long to look.", 1);
    }

    void enter(context& agent, state& own) const {
        const host& at = agent.host();
        const float wanted = angle_of(mind_of(agent).bearing) + to_radians(agent.get(angle));
        own.start(agent, agent.get(seconds));
        at.moves.stop(self_of(agent));
        at.moves.face_direction(self_of(agent), open_direction(at.grid(), body_of(agent).position, wanted));
    }

    static ai::status tick(context& agent, state& own) {
        return own.over(agent) ? ai::status::success : ai::status::running;
    }
};

} // namespace

void add_looking_leaves(catalogue& known) {
    known.action<face>("face",
                       "Stands and turns to something. Succeeds once it faces that and the time is up.");
    known.action<look>("look", "Stands and looks to one side, or as near that way as walls allow.");
}

} // namespace vigil::npc
