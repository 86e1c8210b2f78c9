#include "game/nav/rays.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/contacts.hpp"
#include "game/npc/tactics/line_of_fire.hpp"

#include <vigil/maths.hpp>

#include <algorithm>

namespace vigil::npc {
namespace {

/// In seconds. Nobody aims further ahead of a runner than this.
constexpr float longest_lead = 0.6F;

/// Where a bullet fired now meets a target who keeps going. One who is out of sight is taken to stand still.
ai::point aim_point(const scene& at, actor_id shooter) {
    const mind& self = at.npcs[shooter];
    if (!self.sees_target()) {
        return self.last_known();
    }
    const float shot_speed = at.current().stats_of(shooter).shot_speed;
    vec2 meeting = self.lead.at;
    for (int refinement = 0; refinement < 2; ++refinement) {
        const float flight = distance(at.position_of(shooter), meeting) / shot_speed;
        meeting = self.lead.at + self.lead.velocity * std::min(flight, longest_lead);
    }
    return meeting;
}

/// Stands, faces a place and aims at it.
void take_aim(context& agent, vec2 aim) {
    agent.host().moves.stop(self_of(agent));
    agent.host().moves.face_point(self_of(agent), aim);
    intent_of(agent).aim = aim;
}

struct shoot {
    static constexpr ai::node_traits traits{.attacks_far = true};

    target at;

    using state = attempt;

    void declare(ai::parameters& list) {
        at.declare(list, "at", "What to aim at. It is followed until the shot.");
    }

    ai::status tick(context& agent, state& own) const {
        const bool fired = own.started && body_of(agent).result != world::action_result::in_progress;
        if (!fired) {
            const ai::point aim = at.find(agent);
            const actor_id victim =
                at.place.given() ? mind_of(agent).target() : actor_of(agent.get(at.actor));
            const bool dead = !at.place.given() && picture_of(agent.host(), self_of(agent), victim).dead;
            if (!aim || dead || friend_in_line(agent.host(), self_of(agent), *aim, victim)) {
                if (aim) {
                    agent.explain(dead ? "its target is dead" : "a friend is in the line of fire");
                }
                own.cancel(agent);
                return ai::status::failure;
            }
            intent_of(agent).target = victim;
            take_aim(agent, *aim);
        }
        return own.carry_out(agent, world::action::shoot);
    }

    static void abort(context& agent, state& own) { own.cancel(agent); }
};

struct throw_item {
    /// Set for a leaf that always throws the same.
    std::optional<level::item> fixed;
    level::item item = level::item::stone;
    target at;

    using state = attempt;

    void declare(ai::parameters& list) {
        at.declare(list, "at", "Where it is to land.");
        if (!fixed) {
            list.add("item", item, {level::item_names.begin(), level::item_names.end()}, "What to throw.",
                     "stone");
        }
    }

    ai::status tick(context& agent, state& own) const {
        const ai::point aim = at.find(agent);
        if (!aim) {
            own.cancel(agent);
            return ai::status::failure;
        }
        take_aim(agent, *aim);
        intent_of(agent).item = fixed.value_or(item);
        return own.carry_out(agent, world::action::throw_item);
    }

    static void abort(context& agent, state& own) { own.cancel(agent); }
};

/// An action that is done standing still and needs no aim.
template <world::action Act>
struct chore {
    using state = attempt;

    static void enter(context& agent, state&) { agent.host().moves.stop(self_of(agent)); }
    static ai::status tick(context& agent, state& own) { return own.carry_out(agent, Act); }
    static void abort(context& agent, state& own) { own.cancel(agent); }
};

void add_weapon_facts(catalogue& known) {
    const auto add_count = [&](const char* name, const char* description,
                               std::int32_t world::inventory::* count) {
        known.fact(name, description, [count](const host& at, ai::entity self) {
            return at.current()[actor_of(self)].carried.*count;
        });
    };
    add_count("rounds_loaded", "Rounds in its magazine.", &world::inventory::loaded);
    add_count("rounds_spare", "Rounds that it carries besides.", &world::inventory::spare);
    for (std::size_t index = 0; index < level::item_declarations.size(); ++index) {
        const std::string plural(level::item_declarations[index].plural);
        known.fact(plural + "_left", "How many " + plural + " it carries.",
                   [index](const host& at, ai::entity self) {
                       return at.current()[actor_of(self)].carried.items.all[index];
                   });
    }

    known.fact("ammunition_box", "The nearest box that it can walk to, or unset.",
               [](const host& at, ai::entity self) {
                   const world::thing_id box = at.nearest_reachable(
                       actor_of(self), at.current().things_that(world::mechanism::pickup),
                       [&](world::thing_id each) { return holds_ammunition(at.current(), each); });
                   return box != world::thing_id::none ? ai::point{at.current()[box].position} : std::nullopt;
               });
    known.fact("aim_point",
               "Where to aim so as to hit its target if they keep going; out of sight, `last_known`.",
               [](const host& at, ai::entity self) { return aim_point(at, actor_of(self)); });
    known.fact("clear_shot", "`aim_point` is in range, with no wall, door, crate or friend in the way.",
               [](const host& at, ai::entity self) {
                   const actor_id who = actor_of(self);
                   const ai::point aim = aim_point(at, who);
                   return aim &&
                          distance(at.position_of(who), *aim) < at.current().stats_of(who).shot_range &&
                          nav::line_of_sight(at.grid(), at.position_of(who), *aim) &&
                          !friend_in_line(at, who, *aim, at.npcs[who].target());
               });
}

} // namespace

void add_weapon_leaves(catalogue& known) {
    known.action<shoot>(
        "shoot", "Takes aim and fires one round. Fails with none loaded, or with a friend in the way.");
    known.action<throw_item>("throw", "Throws an item. Fails with none left.");
    known.action("throw_flashbang", "The same for a flashbang.", throw_item{.fixed = level::item::flashbang});
    known.action<chore<world::action::reload>>("reload", "Fills its magazine. Fails with no spare rounds.");
    known.action<chore<world::action::take_ammunition>>(
        "take_ammunition", "Takes spare rounds from a box. Fails with none in reach.");
    add_weapon_facts(known);
}

} // namespace vigil::npc
