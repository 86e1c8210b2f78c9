#include "game/npc/director/director.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/system.hpp"

#include <algorithm>
#include <limits>

// The director's facts and conditions. Unlike an NPC's, they are the truth.
namespace vigil::npc {
namespace {

template <class Test>
std::size_t count_actors(const host& at, Test passes) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < at.current().actors.size(); ++index) {
        count += passes(world::actor_at(index)) ? 1 : 0;
    }
    return count;
}

ai::point true_position(const world::state& current, ai::entity asked) {
    const actor_id who = actor_in(current, asked);
    return who != actor_id::nobody ? ai::point{current[who].position} : landmark_position(current, asked);
}

struct count_leaf {
    ai::output<double> key;
    actor_filter among;
    bool dead = false;

    void declare(ai::parameters& list) {
        list.add("key", key, "Receives the number.");
        among.declare(list);
        list.add("dead", dead, "Whether to count bodies, not the living.", false);
    }

    void tick(context& agent) const {
        const host& at = agent.host();
        agent.set(key, static_cast<double>(count_actors(at, [&](actor_id who) {
                      return at.current()[who].alive != dead && among.admits(at, who);
                  })));
    }
};

struct find_anyone {
    ai::output<ai::entity> key;
    actor_filter among;
    bool dead = false;
    ai::input<ai::point> near;
    ai::input<float> within;

    void declare(ai::parameters& list) {
        list.add("key", key, "Receives the actor, or is unset when there is none.", ai::may_be_left_out);
        among.declare(list);
        list.add("dead", dead, "Whether to look among bodies, not the living.", false);
        list.add("near", near, "Takes the nearest to this point, not the first.", ai::may_be_left_out);
        list.add("within", within, "Only those within this many tiles of it.", 10000);
    }

    bool tick(context& agent) const {
        const host& at = agent.host();
        const ai::point middle = agent.get(near);
        float least = agent.get(within);
        actor_id found = actor_id::nobody;
        for (std::size_t index = 0; index < at.current().actors.size() && (middle || !near.given());
             ++index) {
            const world::actor& each = at.current().actors[index];
            const float apart = middle ? distance(*middle, each.position) : 0;
            if ((found == actor_id::nobody ? apart <= least : apart < least) && each.alive != dead &&
                among.admits(at, world::actor_at(index))) {
                found = world::actor_at(index);
                least = apart;
            }
        }
        agent.set(key, entity_of(found));
        return found != actor_id::nobody;
    }
};

struct truly_in_area {
    std::string area;
    ai::input<ai::entity> who;

    void declare(ai::parameters& list) {
        list.add("area", area, "One of the level's `areas`.");
        list.add("who", who, "An actor or a thing.", "player");
    }

    bool tick(context& agent) const {
        const world::state& current = agent.host().current();
        const ai::point place = true_position(current, agent.get(who));
        const auto found = std::ranges::find(current.areas, area, &level::area::name);
        return place && found != current.areas.end() && found->contains(*place);
    }
};

struct truly_carries : carried_key {
    bool tick(context& agent) const {
        const world::state& current = agent.host().current();
        const actor_id carrier = actor_in(current, agent.get(who));
        return carrier != actor_id::nobody &&
               (current[carrier].keys & current.catalogue->key_named(key)) != 0;
    }
};

void add_match_facts(catalogue& known) {
    const auto add = [&](std::string name, std::string description, const auto& read) {
        known.fact(std::move(name), std::move(description),
                   [read](const host& at, ai::entity) { return read(at); });
    };
    add("player", "The player.", [](const host&) { return entity_of(actor_id::player); });
    add("objectives_left", "How many objectives the player and their allies do not have yet.",
        [](const host& at) { return objectives_left(at.current()); });
    add("objectives_taken", "How many have been.", [](const host& at) {
        return at.current().catalogue->objectives().size() - objectives_left(at.current());
    });
    add("player_at_exit", "The player stands on an exit that is on.",
        [](const host& at) { return player_at_exit(at.current()); });
    add("alarm_raised", "An alarm has been raised, at any time.",
        [](const host& at) { return at.current().alarm.raised != world::long_ago; });
    add("time_since_alarm", "Seconds since the latest; infinite with none.", [](const host& at) {
        const tick raised = at.current().alarm.raised;
        return raised == world::long_ago ? std::numeric_limits<double>::infinity()
                                         : world::to_seconds(std::max(0, at.now() - raised));
    });
    add("npcs_alert", "How many NPCs are alert.", [](const host& at) {
        return count_actors(
            at, [&](actor_id who) { return at.current()[who].alive && at.npcs[who].mood == mood::alert; });
    });
    add("bodies", "How many have died or been removed.",
        [](const host& at) { return at.current().fallen.size(); });
    for (char letter = 'A'; letter <= 'z'; ++letter) {
        if (level::is_place_letter(letter)) {
            const std::string name(1, letter);
            add(name, "That place in the map. Each letter is such a fact.", [name](const host& at) {
                const level::place* found = level::find_place(at.current().places, name);
                return found != nullptr ? ai::point{centre_of(found->at)} : std::nullopt;
            });
        }
    }
}

void add_facts_about_anything(catalogue& known) {
    const auto of_actor = [&](const char* name, const char* description, auto read) {
        known.fact_about(name, description, [read](const host& at, ai::entity, ai::entity other) {
            const actor_id who = actor_in(at.current(), other);
            return who == actor_id::nobody ? decltype(read(at, who)){} : read(at, who);
        });
    };
    of_actor("alive", "An actor is alive.",
             [](const host& at, actor_id who) { return at.current()[who].alive; });
    of_actor("health", "What it has left.",
             [](const host& at, actor_id who) { return at.current()[who].health; });
    of_actor("health_share", "The part of its health that it has left, from 0 to 1.",
             [](const host& at, actor_id who) {
                 return at.current()[who].health / at.current().stats_of(who).health;
             });
    of_actor("sneaking", "It keeps low.",
             [](const host& at, actor_id who) { return at.current()[who].pace == world::gait::sneak; });
    of_actor("hidden", "It is in a hiding place.",
             [](const host& at, actor_id who) { return at.current()[who].hidden(); });
    of_actor("alert", "An NPC is sure of an enemy.",
             [](const host& at, actor_id who) { return at.npcs[who].mood == mood::alert; });
    of_actor("coins", "How many it has.",
             [](const host& at, actor_id who) { return at.current()[who].carried.coins; });
    of_actor("attacker", "Who last struck or shot it on purpose, or unset.",
             [](const host& at, actor_id who) { return entity_of(at.current()[who].attacker); });
    of_actor("faction", "The name of its faction.", [](const host& at, actor_id who) {
        return std::string(at.current().factions.name_of(at.current()[who].faction));
    });
    known.fact_about(
        "position", "Where an actor or a thing is, or the middle of an area.",
        [](const host& at, ai::entity, ai::entity other) { return true_position(at.current(), other); });
    known.fact_about("user", "Who has reserved a thing or is at it, or unset.",
                     [](const host& at, ai::entity, ai::entity other) {
                         const world::thing_id which = thing_in(at.current(), other);
                         return entity_of(which == world::thing_id::none ? actor_id::nobody
                                                                         : at.current()[which].user);
                     });
    known.fact_about("last_user", "Who last took, opened or switched a thing, or unset.",
                     [](const host& at, ai::entity, ai::entity other) {
                         const world::thing_id which = thing_in(at.current(), other);
                         return entity_of(which == world::thing_id::none ? actor_id::nobody
                                                                         : at.current()[which].changed_by);
                     });
    known.fact_about("has_player", "The player is in an area.",
                     [](const host& at, ai::entity, ai::entity other) {
                         const level::area* area = area_in(at.current(), other);
                         return area != nullptr && area->contains(at.current().player().position);
                     });
    for (const bool alive : {true, false}) {
        known.fact_about(alive ? "living" : "dead",
                         alive ? "How many of a faction, or in an area, are alive. The player counts."
                               : "How many are dead.",
                         [alive](const host& at, ai::entity, ai::entity other) {
                             const level::area* area = area_in(at.current(), other);
                             const auto faction = faction_in(at.current(), other);
                             return count_actors(at, [&](actor_id who) {
                                 const world::actor& each = at.current()[who];
                                 return each.alive == alive && !each.removed &&
                                        (area != nullptr ? area->contains(each.position)
                                                         : faction == each.faction);
                             });
                         });
    }
}

} // namespace

void actor_filter::declare(ai::parameters& list) {
    list.add("faction", faction, "Only those of this faction.", "");
    list.add("npc_type", type, "Only NPCs of this type, by its file's name.", "");
    list.add("squad", squad, "Only NPCs of this squad.", "");
    list.add("area", area, "Only those in this area.", "");
}

bool actor_filter::admits(const host& at, actor_id who) const {
    const world::state& current = at.current();
    const auto is_inside = [&](const level::area& each) {
        return each.name == area && each.contains(current[who].position);
    };
    if (current[who].removed ||
        (!faction.empty() && current.factions.name_of(current[who].faction) != faction) ||
        (!area.empty() && std::ranges::none_of(current.areas, is_inside))) {
        return false;
    }
    if (who == actor_id::player) {
        return (type.empty() || type == "player") && squad.empty();
    }
    const level::definition& level = at.directing->level;
    const std::uint32_t own_squad = at.npcs.squad_of(who).named;
    return (type.empty() || json::same_name(level.types[at.directing->npcs.type_of(who)].name, type)) &&
           (squad.empty() || (own_squad < level.squads.size() && level.squads[own_squad] == squad));
}

void add_director_facts(catalogue& known) {
    add_match_facts(known);
    add_facts_about_anything(known);
    known.action<count_leaf>("count", "Counts the actors that fit, the player included.");
    known.condition<find_anyone>("find_actor", "Whether any actor fits, the player included.");
    known.condition<truly_in_area>("in_area", "Whether somebody is in an area.");
    known.condition<truly_carries>("carries", "Whether somebody carries a key.");
}

} // namespace vigil::npc
