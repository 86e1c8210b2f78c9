#include "game/level/angles.hpp"
#include "game/npc/leaves/fact_list.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/tactics/interception.hpp"
#include "game/npc/tactics/squads.hpp"

#include <algorithm>
#include <string>

namespace vigil::npc {
namespace {

constexpr tick alarm_memory = world::to_ticks(30);
/// How long to stand at a waypoint that gives a direction but no pause.
constexpr float default_pause = 2;
constexpr float ally_range = 20;

void add_mood_facts(const fact_list& add) {
    for (const auto& [wanted, description] :
         {std::pair{mood::calm, "Nothing is wrong."},
          {mood::suspicious, "It has a clue, and is neither alert nor searching."},
          {mood::searching, "It has lost its target, or found a body, and is looking."},
          {mood::alert, "It is sure of an enemy, and has a place to go for."}}) {
        add(std::string{name_of(wanted)}, description,
            [wanted = wanted](const host&, actor_id, const mind& self) { return self.mood == wanted; });
    }
    add("mood", "Which of those four it is.", mood_names,
        [](const host&, actor_id, const mind& self) { return name_of(self.mood); });
    add("awareness", "From 0 to 1, at which it is sure of an enemy.",
        [](const host&, actor_id, const mind& self) { return self.awareness; });
    add("time_in_mood", "Seconds since it became calm, suspicious, searching or alert.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.mood_began); });
    add("search_time_left", "Seconds until it gives up searching.",
        [](const host& at, actor_id, const mind& self) {
            return std::max(0.0, world::to_seconds(self.search_until - at.now()));
        });
}

void add_clue_facts(const fact_list& add) {
    add("has_clue", "It has something to look into.",
        [](const host&, actor_id, const mind& self) { return self.has_clue(); });
    add("clue", "Where that is, or unset.", [](const host&, actor_id, const mind& self) {
        return self.has_clue() ? ai::point{self.clue.at} : std::nullopt;
    });
    const auto add_kind = [&](const char* name, const char* description, clue_kind kind) {
        add(name, description,
            [kind](const host&, actor_id, const mind& self) { return self.clue.kind == kind; });
    };
    add_kind("glimpsed", "Its clue is a glimpse of an enemy.", clue_kind::glimpse);
    add("heard_noise", "Its clue is a noise.", [](const host&, actor_id, const mind& self) {
        return self.clue.kind == clue_kind::noise || self.clue.kind == clue_kind::stone;
    });
    add_kind("heard_stone", "That noise was a stone.", clue_kind::stone);
    add("thrown_from", "Where the stone seemed to come from, or unset.",
        [](const host&, actor_id, const mind& self) {
            return self.clue.kind == clue_kind::stone ? ai::point{self.clue.from} : std::nullopt;
        });
    add_kind("heard_gunfire", "Its clue is a shot that was not an enemy's, or a flashbang.",
             clue_kind::gunfire);
    add_kind("found_body", "Its clue is a body.", clue_kind::body);
    add_kind("misses_someone", "Its clue is that an ally no longer comes by.", clue_kind::absence);
    add("clue_about", "Whose body it is, or who is missed; else unset.",
        [](const host&, actor_id, const mind& self) { return entity_of(self.clue.who); });
}

void add_own_facts(const fact_list& add) {
    add("position", "Where it is.",
        [](const host& at, actor_id who, const mind&) { return at.position_of(who); });
    add("health", "What it has left: above 0, as the dead do not think.",
        [](const host& at, actor_id who, const mind&) { return at.current()[who].health; });
    add("health_share", "The part of its health that it has left: above 0, and up to 1.",
        [](const host& at, actor_id who, const mind&) {
            return at.current()[who].health / at.current().stats_of(who).health;
        });
    add("time_since_hit", "Seconds since it took damage; infinite if it never has.",
        [](const host& at, actor_id who, const mind&) {
            return seconds_since(at, at.current()[who].last_hit);
        });
    add("attacker", "Who last struck or shot it on purpose, or unset.",
        [](const host& at, actor_id who, const mind&) { return entity_of(at.current()[who].attacker); });
    add("blinded", "A flashbang has blinded it.",
        [](const host& at, actor_id who, const mind&) { return at.current()[who].blinded(at.now()); });
    for (const level::stat_declaration& stat : level::stat_declarations) {
        add("stats." + std::string{stat.name}, std::string{stat.description},
            [member = stat.member](const host& at, actor_id who, const mind&) {
                return at.current().stats_of(who).*member;
            });
    }
}

const level::waypoint& waypoint_of(const host& at, actor_id who) {
    return at.npcs.duty_of(who).waypoints[at.npcs[who].waypoint];
}

void add_duty_facts(const fact_list& add) {
    add("holds_post", "It has no patrol, so its only waypoint is where it was placed.",
        [](const host& at, actor_id who, const mind&) { return at.npcs.duty_of(who).holds_post; });
    add("waypoint", "The waypoint that it is due at, or its post.",
        [](const host&, actor_id, const mind& self) { return self.waypoint_at; });
    add("waypoint_has_orders", "That waypoint is a post, or has a `pause` or a `look`.",
        [](const host& at, actor_id who, const mind&) {
            return waypoint_of(at, who).pause || waypoint_of(at, who).look;
        });
    add("waypoint_pause", "Seconds to stand there.", [](const host& at, actor_id who, const mind&) {
        return waypoint_of(at, who).pause.value_or(default_pause);
    });
    add("waypoint_look", "A far point to face while standing there.",
        [](const host& at, actor_id who, const mind& self) {
            const level::waypoint& due = waypoint_of(at, who);
            return due.at + (due.look ? direction_of(*due.look) : self.bearing) * 1000;
        });
}

void add_squad_facts(const fact_list& add) {
    add("role", "Its role in the squad.", role_names,
        [](const host&, actor_id, const mind& self) { return name_of(self.role); });
    add("allies_alert", "How many others of its squad are alert.",
        [](const host& at, actor_id who, const mind& self) {
            return at.npcs.squad_of(who).alert - (self.mood == mood::alert ? 1 : 0);
        });
    add("nearest_ally", "Where the nearest ally within 20 tiles is, or unset.",
        [](const host& at, actor_id who, const mind&) {
            return believed_position(at, who, at.nearest_ally(who, ally_range));
        });
    add("partner", "The one whom it backs up or escorts, or unset.",
        [](const host&, actor_id, const mind& self) { return entity_of(self.partner); });
    add("flanking_left", "Its flank route goes round to its left.",
        [](const host& at, actor_id who, const mind&) {
            const flank_route* route = at.npcs.flank_of(who);
            return route != nullptr && route->side == flank_side::left;
        });
    add("flanker_due",
        "Seconds until the first of those who flank its target gets there; infinite with none.",
        [](const host& at, actor_id, const mind& self) {
            return self.flanker_due == world::last_tick || self.mood != mood::alert
                       ? infinite
                       : world::to_seconds(self.flanker_due - at.now());
        });
    add("duelling", "Its squad has several targets, and it is the nearest to this one.",
        [](const host&, actor_id, const mind& self) { return self.duelling; });
    add("time_since_help_called", "Seconds since it heard an ally call for help; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.called_to_help); });
    add("nearest_exit", "The nearest of the level's exits that it can walk to, or unset.",
        [](const host& at, actor_id who, const mind&) { return nearest_exit(at, who); });
    add("time_since_alarm", "Seconds since it heard an alarm; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.heard_alarm); });
    add("alarm_raised", "It has heard an alarm in the last 30 seconds.",
        [](const host& at, actor_id, const mind& self) {
            return at.now() - self.heard_alarm < alarm_memory;
        });
    add("alarm_panel", "The nearest panel that it can walk to and has not found cut, or unset.",
        [](const host& at, actor_id who, const mind&) {
            const world::thing_id panel = nearest_panel(at, who);
            return panel != world::thing_id::none ? ai::point{at.current()[panel].position} : std::nullopt;
        });
    add("found_panel_cut", "It has come upon a panel whose wires are cut.",
        [](const host&, actor_id, const mind& self) { return self.cut_panels != 0; });
}

} // namespace

void add_facts(catalogue& known) {
    const fact_list add{known};
    add_mood_facts(add);
    add_clue_facts(add);
    add_own_facts(add);
    add_duty_facts(add);
    add_squad_facts(add);
}

} // namespace vigil::npc
