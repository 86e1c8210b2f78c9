#include "game/npc/leaves/things.hpp"

#include "game/level/angles.hpp"
#include "game/npc/entities.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace vigil::npc {
namespace {

using world::mechanism;
using world::thing_id;

/// Whether it is worked from beside it, and not stood on.
bool is_worked_at_arms_length(mechanism acts_as) {
    return acts_as == mechanism::door || acts_as == mechanism::toggle || acts_as == mechanism::alarm ||
           acts_as == mechanism::crate;
}

bool is_there_to_use(const world::state& current, actor_id who, thing_id which) {
    const mechanism acts_as = current.spec_of(which).acts_as;
    return (current[which].on || acts_as == mechanism::door || acts_as == mechanism::toggle) &&
           has_key_for(current, who, which);
}

bool can_go_and_use(const scene& at, actor_id who, thing_id which) {
    return is_there_to_use(at.current(), who, which) && at.can_walk_to(who, at.current()[which].position);
}

/// Whether one who is on the way to a thing must choose again. The player heeds no reservation.
bool is_lost(const host& at, actor_id who, thing_id which) {
    return at.current()[which].user != who || !is_there_to_use(at.current(), who, which) ||
           (at.moves.status(who) == move_status::unreachable && !can_go_and_use(at, who, which));
}

/// Whether somebody who has waited longer could take it.
bool is_spoken_for(const scene& at, actor_id who, thing_id which) {
    const std::vector<waiter>& line = at.npcs.waiters;
    return std::any_of(line.begin(), std::ranges::find(line, who, &waiter::who), [&](const waiter& ahead) {
        return (ahead.thing == which ||
                std::ranges::count(at.current().spec_of(which).kinds, ahead.kind) > 0) &&
               can_go_and_use(at, ahead.who, which);
    });
}

void wait_in_line(const scene& at, waiter waiting) {
    const auto found = std::ranges::find(at.npcs.waiters, waiting.who, &waiter::who);
    (found == at.npcs.waiters.end() ? at.npcs.waiters.emplace_back() : *found) = std::move(waiting);
}

void leave_line(const scene& at, actor_id who) {
    if (std::erase_if(at.npcs.waiters, [&](const waiter& each) { return each.who == who; }) > 0) {
        ++at.npcs.waits_ended;
    }
}

/// It changes whenever a thing may have come free for one who waits.
std::uint32_t chances_so_far(const scene& at) {
    return at.current().things_freed + at.npcs.waits_ended;
}

struct thing_choice {
    thing_id nearest = thing_id::none;
    /// Whether any could be had by waiting.
    bool any_taken = false;
};

/// The free one with the shortest walk, of the few that are nearest in a straight line.
thing_choice choose_thing(const scene& at, actor_id who, std::span<const thing_id> among) {
    constexpr std::size_t most_walks = 6;
    constexpr std::size_t many = 100;
    const world::state& current = at.current();
    const vec2 from = at.position_of(who);
    thing_choice chosen;
    std::array<std::pair<float, thing_id>, most_walks> near;
    const auto consider = [&](thing_id each) {
        const std::pair entry(distance(from, current[each].position), each);
        const actor_id user = current[each].user;
        if ((user == actor_id::nobody ? entry < near.back()
                                      : !chosen.any_taken && user != who && current[user].alive) &&
            can_go_and_use(at, who, each)) {
            const bool is_free = user == actor_id::nobody && !is_spoken_for(at, who, each);
            chosen.any_taken = chosen.any_taken || !is_free;
            if (is_free) {
                near.back() = entry;
                std::rotate(std::upper_bound(near.begin(), near.end() - 1, entry), near.end() - 1,
                            near.end());
            }
        }
    };
    // Of many, those close by are tried first.
    for (const float radius : {8.0F, 32.0F, 0.0F}) {
        near.fill({std::numeric_limits<float>::max(), thing_id::none});
        if (radius == 0) {
            std::ranges::for_each(among, consider);
        } else if (among.size() > many) {
            current.catalogue->for_each_near(from, radius, [&](thing_id each) {
                if (std::ranges::binary_search(among, each)) {
                    consider(each);
                }
            });
        }
        if (near.back().second != thing_id::none) {
            break;
        }
    }
    chosen.nearest = near[0].second;
    float shortest = std::numeric_limits<float>::max();
    for (const auto& [apart, each] : near) {
        if (apart >= shortest || near[1].second == thing_id::none) {
            break;
        }
        at.scratch.routes.find(at.grid(), from, current[each].position, at.scratch.route,
                               nav::usual_crate_cost, current[who].keys);
        if (const float length = nav::route_length(from, at.scratch.route); length < shortest) {
            shortest = length;
            chosen.nearest = each;
        }
    }
    return chosen;
}

struct use_thing {
    std::string kind;
    thing_parameter named;
    ai::input<double> seconds;
    ai::input<bool> run;
    ai::input<bool> waits;

    struct state {
        thing_id held = thing_id::none;
        bool arrived = false;
        /// While it waits, it looks again only when a thing has been freed, or now and then.
        std::uint32_t chances_before = 0;
        world::tick next_look = world::long_ago;
        double began = 0;
        double lasts = 0;
    };

    void declare(ai::parameters& list) {
        list.add("kind", kind, "A type of thing, such as `bed`. Types that extend it count too.", "");
        named.declare(list);
        list.add("seconds", seconds, "How long to use it, once there.", 0);
        list.add("run", run, "Whether to go at `chase_speed`, not `speed`.", false);
        list.add("wait", waits, "Whether to wait when all are taken, or to fail.", true);
        kind = json::lower_case(kind);
        if (kind.empty() != named.given()) {
            list.reject("kind", R"(give either "kind", or "thing" or "which")");
        }
    }

    ai::status tick(context& agent, state& own) const {
        if (own.held != thing_id::none && !own.arrived && is_lost(agent.host(), self_of(agent), own.held)) {
            exit(agent, own, {});
            own = {};
        }
        if (own.held == thing_id::none) {
            if (const ai::status found = reserve(agent, own); found != ai::status::success) {
                return found;
            }
        }
        if (!own.arrived) {
            if (const ai::status got_there = walk(agent, own); got_there != ai::status::success) {
                return got_there;
            }
            if (!begin(agent, own)) {
                agent.explain("it is locked");
                return ai::status::failure;
            }
        }
        if (distance(body_of(agent).position, agent.host().current()[own.held].position) > 2 * world::reach) {
            agent.explain("it is no longer there");
            return ai::status::failure;
        }
        return agent.has_passed(own.began, own.lasts) ? ai::status::success : ai::status::running;
    }

    static void exit(context& agent, state& own, ai::exit_reason) {
        if (own.held != thing_id::none) {
            agent.host().world.release(own.held, self_of(agent));
            halt(agent);
        } else if (own.next_look != world::long_ago) {
            leave_line(agent.host(), self_of(agent));
        }
    }

    ai::status reserve(context& agent, state& own) const {
        const host& at = agent.host();
        const world::state& current = at.current();
        if (at.now() >= own.next_look || own.chances_before != chances_so_far(at)) {
            const thing_id one = kind.empty() ? named.find(agent) : thing_id::none;
            if (kind.empty() && one == thing_id::none) {
                return ai::status::failure;
            }
            const auto among = kind.empty() ? std::span(&one, 1) : current.catalogue->of_kind(kind);
            const thing_choice chosen = choose_thing(at, self_of(agent), among);
            if (chosen.nearest != thing_id::none) {
                own.held = chosen.nearest;
                leave_line(at, self_of(agent));
                at.world.reserve(own.held, self_of(agent));
                at.moves.face_travel(self_of(agent));
                return ai::status::success;
            }
            if (!chosen.any_taken || !agent.get(waits)) {
                agent.explain(chosen.any_taken ? "all are taken"
                              : among.empty()  ? "the level has nothing of that kind"
                                               : "there is none that it can reach and use");
                return ai::status::failure;
            }
            wait_in_line(at, {self_of(agent), kind, one});
            own.chances_before = chances_so_far(at);
            own.next_look = at.now() + world::ticks_per_second;
            halt(agent);
        }
        agent.explain("all are taken, so it waits");
        return ai::status::running;
    }

    ai::status walk(context& agent, const state& own) const {
        const host& at = agent.host();
        const world::state& current = at.current();
        const actor_id self = self_of(agent);
        const mechanism acts_as = current.spec_of(own.held).acts_as;
        const bool from_beside = is_worked_at_arms_length(acts_as);
        // It stops short of a door, which walking at would open.
        const float near_enough = acts_as == mechanism::door ? world::reach : 0.9F;
        const bool can_touch = in_reach(current, self, own.held);
        if (from_beside && can_touch &&
            distance(at.position_of(self), current[own.held].position) <= near_enough) {
            return ai::status::success;
        }
        const move_status progress =
            at.moves.go_to(current, self, current[own.held].position,
                           {.pace = agent.get(run) ? world::gait::run : world::gait::walk});
        if (progress == move_status::moving) {
            return ai::status::running;
        }
        if (can_touch) {
            return ai::status::success;
        }
        // Others stand there, and will make way or leave.
        if (progress == move_status::arrived) {
            return ai::status::running;
        }
        agent.explain(progress == move_status::unreachable ? "no path leads there" : "the way is blocked");
        return ai::status::failure;
    }

    bool begin(context& agent, state& own) const {
        const host& at = agent.host();
        const actor_id self = self_of(agent);
        const level::thing_spec& spec = at.current().spec_of(own.held);
        at.moves.stop(self);
        if (is_worked_at_arms_length(spec.acts_as)) {
            at.moves.face_point(self, at.current()[own.held].position);
        } else {
            at.moves.face_direction(self, direction_of(spec.facing));
        }
        own.arrived = true;
        own.began = agent.now();
        own.lasts = agent.get(seconds);
        return at.world.start_using(own.held, self);
    }
};

struct find_thing {
    ai::output<ai::entity> key;
    std::string kind;

    void declare(ai::parameters& list) {
        list.add("key", key, "Receives the thing, or is unset when there is none.");
        list.add("kind", kind, "A type of thing. Types that extend it count too.");
        kind = json::lower_case(kind);
    }

    bool tick(context& agent) const {
        const host& at = agent.host();
        const thing_id found =
            choose_thing(at, self_of(agent), at.current().catalogue->of_kind(kind)).nearest;
        agent.set(key,
                  found == thing_id::none ? ai::entity{} : entity_of(entity_kind::thing, index_of(found)));
        return found != thing_id::none;
    }
};

struct carries_key {
    std::string key;

    void declare(ai::parameters& list) {
        list.add("item", key, "The name of a key, as in a level's `carries`.");
    }

    bool tick(context& agent) const {
        return (body_of(agent).keys & agent.host().current().catalogue->key_named(key)) != 0;
    }
};

struct believed_in_area {
    std::string area;
    ai::input<ai::entity> who;

    void declare(ai::parameters& list) {
        list.add("area", area, "One of the level's `areas`.");
        list.add("who", who, "Another actor, as far as it knows; or else itself.", ai::may_be_left_out);
    }

    bool tick(context& agent) const {
        const host& at = agent.host();
        const ai::point place = who.given() ? believed_position(at, self_of(agent), actor_of(agent.get(who)))
                                            : body_of(agent).position;
        const auto found = std::ranges::find(at.current().areas, area, &level::area::name);
        return place && found != at.current().areas.end() && found->contains(*place);
    }
};

} // namespace

void thing_parameter::declare(ai::parameters& list) {
    list.add("thing", name, "A thing's name in the level, or the letter of its place.", "");
    list.add("which", entity, "A thing that a key holds, in place of its name.", ai::may_be_left_out);
    if (!name.empty() && entity.given()) {
        list.reject("which", R"(give either "thing" or "which")");
    }
}

thing_id thing_parameter::find(context& agent) const {
    const world::state& current = agent.host().current();
    const thing_id found =
        name.empty() ? thing_in(current, agent.get(entity)) : current.catalogue->find(name);
    if (found == thing_id::none) {
        agent.explain("there is no such thing");
    }
    return found;
}

void add_thing_leaves(catalogue& known) {
    known.action<use_thing>(
        "use", "Reserves the nearest free thing of a kind, waiting if all are taken, walks there, "
               "uses it, and frees it however it ends. Fails if there is none that it can reach.");
    known.condition<find_thing>("find_thing",
                                "Writes the nearest free thing of a kind that it can reach to a key.");
    known.condition<carries_key>("carries", "Whether it carries a key.");
    known.condition<believed_in_area>("in_area", "Whether it is in an area.");
}

void set_fact_ranges(catalogue& known) {
    for (const auto* facts : {&known.facts(), &known.facts_about_others()}) {
        for (const ai::fact_info& each : *facts) {
            // The rest are counts, times, distances and stats.
            if (each.type == ai::value_type::number && each.name != "closing_speed") {
                known.set_fact_range(each.name, 0);
            }
        }
    }
    // The dead do not think.
    constexpr double alive = std::numeric_limits<float>::min();
    known.set_fact_range("health", alive);
    known.set_fact_range("health_share", alive, 1);
}

void add_level_facts(catalogue& known) {
    known.fact("time", "Seconds since the match began.",
               [](const host& at, ai::entity) { return world::to_seconds(at.now()); });
    const auto add = [&](const char* name, const char* description, auto read) {
        known.fact_about(name, description, [read](const host& at, ai::entity, ai::entity other) {
            const thing_id which = thing_in(at.current(), other);
            return read(which == thing_id::none ? world::thing{.on = false} : at.current()[which]);
        });
    };
    add("on", "A thing is lit, switched on, working, or still there to be taken.",
        [](const world::thing& asked) { return asked.on; });
    add("open", "A door is open.", [](const world::thing& asked) { return asked.on; });
    add("locked", "Only those with its key can open or use a thing.",
        [](const world::thing& asked) { return asked.locked; });
    add("in_use", "Somebody has reserved a thing, or is at it.",
        [](const world::thing& asked) { return asked.user != actor_id::nobody; });
    add("uses", "How often a thing has been used or taken.",
        [](const world::thing& asked) { return asked.uses; });
}

} // namespace vigil::npc
