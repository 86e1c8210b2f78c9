#include "game/nav/rays.hpp"
#include "game/npc/leaves/fact_list.hpp"
#include "game/npc/leaves/leaves.hpp"

#include <array>
#include <optional>
#include <vector>

namespace vigil::npc {
namespace {

constexpr std::array<std::string_view, 9> change_words{"none", "stolen", "taken", "opened",  "closed",
                                                       "dark", "cut",    "moved", "switched"};

std::string_view word_for_change(const world::state& current, actor_id who, world::thing_id which) {
    if (which == world::thing_id::none) {
        return "none";
    }
    const level::thing_spec& spec = current.spec_of(which);
    switch (spec.acts_as) {
    case world::mechanism::pickup:
        return spec.objective ? "stolen" : "taken";
    case world::mechanism::door:
        return expects_on(current, who, which) ? "closed" : "opened";
    case world::mechanism::alarm:
        return "cut";
    case world::mechanism::crate:
        return "moved";
    default:
        return spec.light > 0 && expects_on(current, who, which) ? "dark" : "switched";
    }
}

/// Where a crate should slide next on its way home.
std::optional<vec2> next_stop_of_crate(const scene& at, vec2 crate, vec2 home) {
    constexpr std::size_t tile_budget = 400;
    const auto slides_to = [&](vec2 point) {
        return nav::can_walk_straight(at.grid().land(), crate, point, nav::crate_half_size - 0.02F);
    };
    if (slides_to(home) || nav::tile_of(crate) == nav::tile_of(home)) {
        return home;
    }
    if (!at.scratch.tiles.find(at.grid(), nav::tile_of(crate), nav::tile_of(home), {}, tile_budget, {})) {
        return std::nullopt;
    }
    std::vector<nav::tile> path;
    at.scratch.tiles.trace(nav::tile_of(home), path);
    return nav::centre_of(slides_to(nav::centre_of(path[1])) ? path[1] : path[0]);
}

/// The nearest side to work a crate from. One pulls only where there is no room to get round it.
vec2 grip_on_crate(const nav::terrain& land, vec2 worker, vec2 crate, vec2 heading) {
    constexpr float arms_length = 0.85F;
    vec2 best = crate + heading * arms_length;
    float least = distance(worker, best) + 1.6F * arms_length;
    for (const vec2 side : {-heading, perpendicular(heading), -perpendicular(heading)}) {
        const vec2 grip = crate + side * arms_length;
        if (distance(worker, grip) < least && nav::can_walk_straight(land, crate, grip)) {
            best = grip;
            least = distance(worker, grip);
        }
    }
    return best;
}

struct put_right {
    struct state {
        attempt mending;
        /// Where a crate was when it last made headway.
        vec2 anchor;
        world::tick anchored = world::long_ago;
    };

    static ai::status tick(context& agent, state& own) {
        const host& at = agent.host();
        if (!own.mending.started) {
            const world::thing_id which = mind_of(agent).clue.thing;
            intent_of(agent).thing = which;
            if (which != world::thing_id::none &&
                at.current().spec_of(which).acts_as == world::mechanism::crate) {
                const ai::status result = haul(agent, own, which);
                if (result != ai::status::running) {
                    halt(agent);
                }
                return result;
            }
            at.moves.stop(self_of(agent));
        }
        return own.mending.carry_out(agent, world::action::put_right);
    }

    static ai::status haul(context& agent, state& own, world::thing_id which) {
        const host& at = agent.host();
        const vec2 worker = body_of(agent).position;
        const vec2 crate = at.current()[which].position;
        const vec2 home = at.current().catalogue->place_of(which);
        if (!at.current()[which].on || distance(worker, crate) > 2 * world::reach) {
            agent.explain("the crate is not at hand");
            return ai::status::failure;
        }
        if (distance(crate, home) < 0.1F) {
            return ai::status::success;
        }
        if (own.anchored == world::long_ago || distance(crate, own.anchor) > 0.5F) {
            own.anchor = crate;
            own.anchored = at.now();
        }
        const std::optional<vec2> next = next_stop_of_crate(at, crate, home);
        if (!next || at.now() - own.anchored > patience) {
            agent.explain("the crate will not go back");
            return ai::status::failure;
        }
        const vec2 grip = grip_on_crate(at.grid().land(), worker, crate, normalized(*next - crate));
        at.moves.go_to(at.current(), self_of(agent), grip);
        at.moves.face_point(self_of(agent), crate);
        if (distance(worker, grip) < 0.5F) {
            intent_of(agent).aim = *next;
            intent_of(agent).act = world::action::put_right;
        }
        return ai::status::running;
    }

    static void abort(context& agent, state& own) {
        own.mending.cancel(agent);
        halt(agent);
    }

    static constexpr world::tick patience = world::to_ticks(3);
};

struct smash {
    ai::input<float> seconds;

    struct state {
        attempt blow;
        world::tick began = world::long_ago;
    };

    void declare(ai::parameters& list) {
        list.add("seconds", seconds, "How long the door holds before the last blow, which takes one more.",
                 2);
    }

    ai::status tick(context& agent, state& own) const {
        const host& at = agent.host();
        if (!own.blow.started) {
            const world::thing_id door = closed_door_in_reach(at.current(), self_of(agent));
            if (door == world::thing_id::none) {
                agent.explain("no closed door is in reach");
                return ai::status::failure;
            }
            own.began = own.began == world::long_ago ? at.now() : own.began;
            intent_of(agent).thing = door;
            at.moves.stop(self_of(agent));
            at.moves.face_point(self_of(agent), at.current()[door].position);
            if (world::to_seconds(at.now() - own.began) < agent.get(seconds)) {
                return ai::status::running;
            }
        }
        return own.blow.carry_out(agent, world::action::smash);
    }

    static world::thing_id closed_door_in_reach(const world::state& current, actor_id who) {
        world::thing_id found = world::thing_id::none;
        current.catalogue->for_each_near(current[who].position, world::reach, [&](world::thing_id each) {
            if (current.spec_of(each).acts_as == world::mechanism::door && !current[each].on) {
                found = each;
            }
        });
        return found;
    }

    static void abort(context& agent, state& own) { own.blow.cancel(agent); }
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
    known.action<put_right>(
        "put_right",
        "Closes, lights or mends the thing that is its clue, or hauls a crate back to its place. Fails "
        "out of reach, for a crate that sticks, and for what is gone.");
    known.action<smash>("smash", "Breaks open a closed door in reach, and its lock. Fails if there is none.");
    fact_list{known}("change", "What has happened to the thing that is its clue.", change_words,
                     [](const host& at, actor_id who, const mind& self) {
                         return word_for_change(at.current(), who, self.clue.thing);
                     });
}

} // namespace vigil::npc
