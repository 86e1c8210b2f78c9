#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/tactics/squads.hpp"

#include <algorithm>
#include <limits>
#include <string>

namespace vigil::npc {
namespace {

/// The distance to what is unknown, and the time since what never happened.
constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr float prediction_seconds = 0.6F;
constexpr tick alarm_memory = world::to_ticks(30);
/// How long to stand at a waypoint that gives a direction but no pause.
constexpr float default_pause = 2;
constexpr float ally_range = 20;

double seconds_since(const host& at, tick then) {
    return then == world::long_ago ? infinite : world::to_seconds(at.now() - then);
}

/// Declares facts by a function of the host, the NPC and its mind.
struct fact_list {
    catalogue& known;

    template <class Read>
    void operator()(std::string name, std::string description, Read read) const {
        known.fact(std::move(name), std::move(description), [read](const host& at, ai::entity self) {
            return read(at, actor_of(self), at.npcs[actor_of(self)]);
        });
    }
};

void add_mood_facts(const fact_list& add) {
    for (const auto& [wanted, description] :
         {std::pair{mood::calm, "Nothing is wrong."},
          {mood::suspicious, "It has a clue, and is neither alert nor searching."},
          {mood::searching, "It has lost the player, or found a body, and is looking."},
          {mood::alert, "It is sure of the player, and has a place to go for."}}) {
        add(std::string{name_of(wanted)}, description,
            [wanted = wanted](const host&, actor_id, const mind& self) { return self.mood == wanted; });
    }
    add("awareness", "From 0 to 1, at which it is sure of the player.",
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
    add_kind("glimpsed", "Its clue is a glimpse of the player.", clue_kind::glimpse);
    add_kind("heard_noise", "Its clue is a noise.", clue_kind::noise);
    add_kind("heard_gunfire", "Its clue is an ally's shot, or a flashbang.", clue_kind::gunfire);
    add_kind("found_body", "Its clue is a body.", clue_kind::body);
}

void add_player_facts(const fact_list& add) {
    add("player", "The player, for a leaf's `who`.",
        [](const host&, actor_id, const mind&) { return entity_of(actor_id::player); });
    add("sees_player", "It is alert, and has the player in sight.",
        [](const host&, actor_id, const mind& self) { return self.sees_player(); });
    add("last_known", "Where it believes the player to be. Unset unless it is alert or searching.",
        [](const host&, actor_id, const mind& self) { return self.last_known(); });
    add("predicted_position", "A little on from `last_known`, the way that the player was going.",
        [](const host& at, actor_id, const mind& self) {
            const vec2 ahead = self.lead.at + self.lead.velocity * prediction_seconds;
            const auto hit = nav::cast_ray(at.grid(), self.lead.at, ahead, nav::blockers::low_cover);
            return self.hunting() ? ai::point{lerp(self.lead.at, ahead, hit ? hit->share * 0.8F : 1)}
                                  : std::nullopt;
        });
    add("distance_to_player", "To `last_known`, in tiles; infinite when that is unset.",
        [](const host& at, actor_id who, const mind& self) {
            return self.hunting() ? distance(at.position_of(who), self.lead.at) : infinite;
        });
    add("closing_speed", "How fast the player is coming at it, in tiles a second; 0 when out of sight.",
        [](const host& at, actor_id who, const mind& self) {
            return self.sees_player()
                       ? dot(self.lead.velocity, normalized(at.position_of(who) - self.lead.at))
                       : 0;
        });
    add("can_reach_player", "A path leads to `last_known`.",
        [](const host& at, actor_id who, const mind& self) {
            return self.hunting() && at.can_walk_to(who, self.lead.at);
        });
    add("clear_run", "No wall or low cover is on the straight line to `last_known`.",
        [](const host& at, actor_id who, const mind& self) {
            return self.hunting() &&
                   nav::line_of_sight(at.grid(), at.position_of(who), self.lead.at, nav::blockers::low_cover);
        });
    add("time_since_seen", "Seconds since it saw the player for itself; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.last_seen); });
    add("time_since_news", "The age of `last_known`, in seconds; infinite before any news.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.lead.when); });
    add("time_since_shot_at", "Seconds since it heard the player shoot; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.shot_at); });
}

void add_own_facts(const fact_list& add) {
    add("position", "Where it is.",
        [](const host& at, actor_id who, const mind&) { return at.position_of(who); });
    add("health", "What it has left.",
        [](const host& at, actor_id who, const mind&) { return at.current()[who].health; });
    add("health_share", "The same, from 0 to 1.", [](const host& at, actor_id who, const mind&) {
        return at.current()[who].health / at.current().stats_of(who).health;
    });
    add("time_since_hit", "Seconds since it took damage; infinite if it never has.",
        [](const host& at, actor_id who, const mind&) {
            return seconds_since(at, at.current()[who].last_hit);
        });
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
        [](const host& at, actor_id who, const mind&) { return waypoint_of(at, who).at; });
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
    add("role", "Its role in the squad, or 'none'.",
        [](const host&, actor_id, const mind& self) { return name_of(self.role); });
    add("allies_alert", "How many others of its squad are alert.",
        [](const host& at, actor_id who, const mind& self) {
            return at.npcs.squad_of(who).alert - (self.mood == mood::alert ? 1 : 0);
        });
    add("nearest_ally", "Where the nearest other NPC within 20 tiles is, or unset.",
        [](const host& at, actor_id who, const mind&) {
            return believed_position(at, who, at.nearest_ally(who, ally_range));
        });
    add("partner", "The investigator whom it backs up, or unset.",
        [](const host&, actor_id, const mind& self) { return entity_of(self.partner); });
    add("flanking_left", "Its flank route goes round to its left.",
        [](const host& at, actor_id who, const mind&) {
            const flank_route* route = at.npcs.flank_of(who);
            return route != nullptr && route->side == flank_side::left;
        });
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
    add_player_facts(add);
    add_own_facts(add);
    add_duty_facts(add);
    add_squad_facts(add);
}

} // namespace vigil::npc
