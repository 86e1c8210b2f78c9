#include "game/npc/senses/beliefs.hpp"

#include "game/npc/senses/contacts.hpp"

#include <algorithm>
#include <string>

namespace vigil::npc {
namespace {

/// A clue that its tree never dismisses is forgotten after this.
constexpr tick clue_lifetime = world::to_ticks(30);
/// Nobody gives up while still on the way to a lead that is younger than this.
constexpr tick longest_pursuit = world::to_ticks(60);
constexpr float arrived_range = 2.5F;
constexpr float walking_speed = 0.05F;
/// One who has seen an ally fall stays alert for this long, wherever it keeps itself.
constexpr tick shaken_for = world::to_ticks(12);

/// It keeps a target for this long at least, and then until another is better by this many tiles.
constexpr tick least_commitment = world::to_ticks(1.5);
constexpr float loyalty = 2;
/// An enemy counts as this many tiles further off for being out of sight and for each second without news,
/// and as this many nearer for having just attacked it.
constexpr float unseen_cost = 3;
constexpr float stale_cost = 2;
constexpr float revenge = 4;
constexpr tick revenge_lasts = world::to_ticks(4);
/// When its target falls, it turns only to an enemy of whom it has had news this lately.
constexpr tick still_about = world::to_ticks(10);

tick after_forget_time(const scene& at, actor_id who) {
    return at.now() + std::max(1, world::to_ticks(at.current().stats_of(who).forget_time));
}

bool is_on_its_way(const mind& self, const world::actor& body) {
    return self.role == role::flank || self.role == role::raise_alarm || self.role == role::hold_exit ||
           (length(body.velocity) > walking_speed && distance(body.position, self.lead.at) > arrived_range);
}

void settle_mood(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    const mood settled = at.now() < self.alert_until    ? mood::alert
                         : at.now() < self.search_until ? mood::searching
                         : self.has_clue()              ? mood::suspicious
                                                        : mood::calm;
    if (settled == self.mood) {
        return;
    }
    std::uint32_t& alert = at.npcs.squads[self.squad].alert;
    alert = alert + (settled == mood::alert ? 1 : 0) - (self.mood == mood::alert ? 1 : 0);
    if (settled == mood::alert || self.mood == mood::alert) {
        self.memory.add(
            {evidence_kind::enemy, static_cast<std::uint32_t>(self.lead.who), self.lead.at, at.now()},
            at.now());
    }
    if (self.hunting() && settled < mood::searching) {
        for (contact& each : self.contacts) {
            each.known = each.known && (each.dead || !at.current().is_enemy(who, each.last.who));
        }
    }
    self.mood = settled;
    self.mood_began = at.now();
    at.world.intent_of(who).alert = settled == mood::alert;
    at.world.emit({.kind = world::event_kind::awareness,
                   .who = who,
                   .at = at.position_of(who),
                   .text = std::string{name_of(settled)}});
}

float cost_of_fighting(const scene& at, actor_id who, const contact& enemy) {
    return distance(at.position_of(who), enemy.last.at) + (enemy.in_view ? 0 : unseen_cost) +
           stale_cost * static_cast<float>(world::to_seconds(at.now() - enemy.last.when)) -
           (at.now() - enemy.attacked_it < revenge_lasts ? revenge : 0);
}

bool is_better_target(const scene& at, actor_id who, const contact& rival) {
    const mind& self = at.npcs[who];
    const contact* present = self.contact_with(self.lead.who);
    return self.mood != mood::alert || present == nullptr ||
           (at.now() - self.target_chosen >= least_commitment &&
            cost_of_fighting(at, who, rival) + loyalty < cost_of_fighting(at, who, *present));
}

void take_as_target(const scene& at, mind& self, const contact& enemy) {
    self.lead = enemy.last;
    self.target_chosen = at.now();
    self.target_in_view = enemy.in_view;
    self.last_seen = enemy.seen;
}

/// A fresh clue replaces an old one, unless the old one is graver.
int gravity_of(clue_kind kind) {
    return kind == clue_kind::body                                                                ? 2
           : kind == clue_kind::absence || kind == clue_kind::change || kind <= clue_kind::report ? 0
                                                                                                  : 1;
}

} // namespace

actor_id usual_suspect(const scene& at, actor_id who) {
    const actor_id target = at.npcs[who].target();
    return target == actor_id::nobody && at.current().is_enemy(who, actor_id::player) ? actor_id::player
                                                                                      : target;
}

void learn_of_enemy(const scene& at, actor_id who, const sighting& news) {
    mind& self = at.npcs[who];
    if (news.who == self.lead.who && news.when <= self.lead.when) {
        return;
    }
    if (news.who == actor_id::nobody) {
        if (self.target() != actor_id::nobody && self.mood == mood::alert) {
            return;
        }
        take_as_target(at, self, {.last = news});
    } else {
        contact& enemy = meet(self, news.who);
        if (enemy.dead || news.when <= enemy.last.when) {
            return;
        }
        enemy.last = news;
        enemy.known = true;
        enemy.awareness = 1;
        if (news.who == self.lead.who && self.mood == mood::alert) {
            self.lead = news;
        } else if (is_better_target(at, who, enemy)) {
            const tick seen_before = news.who == self.lead.who ? self.last_seen : world::long_ago;
            take_as_target(at, self, enemy);
            self.last_seen = std::max(self.last_seen, seen_before);
        }
    }
    self.clue = {};
    self.awareness = 1;
    self.alert_until = after_forget_time(at, who);
    settle_mood(at, who);
}

void learn_of_death(const scene& at, actor_id who, actor_id dead) {
    mind& self = at.npcs[who];
    contact& gone = meet(self, dead);
    gone = {.last = {dead, at.position_of(dead), {}, at.now()},
            .seen = at.now(),
            .health_share = 0,
            .known = true,
            .dead = true};
    if (self.target() != dead) {
        return;
    }
    const contact* next = nullptr;
    for (const contact& each : self.contacts) {
        if (each.known && !each.dead && at.now() - each.last.when < still_about &&
            at.current().is_enemy(who, each.last.who) &&
            (next == nullptr || cost_of_fighting(at, who, each) < cost_of_fighting(at, who, *next))) {
            next = &each;
        }
    }
    if (next != nullptr) {
        take_as_target(at, self, *next);
    } else {
        self.target_in_view = false;
        calm_down(at, who);
    }
}

void notice(const scene& at, actor_id who, const clue& noticed) {
    mind& self = at.npcs[who];
    if (self.mood == mood::alert || self.clue.kind == clue_kind::body ||
        gravity_of(noticed.kind) < gravity_of(self.clue.kind)) {
        return;
    }
    self.clue = noticed;
    settle_mood(at, who);
}

void dismiss_clue(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    if (self.clue.thing != world::thing_id::none) {
        std::erase_if(self.memory.changes,
                      [&](const known_change& each) { return each.thing == self.clue.thing; });
        self.memory.changes.push_back({self.clue.thing, at.now()});
    }
    self.clue = {};
    settle_mood(at, who);
}

void lose_track(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    self.alert_until = world::long_ago;
    self.search_until = at.now() + world::to_ticks(at.current().stats_of(who).search_time);
    settle_mood(at, who);
}

void start_search(const scene& at, actor_id who, vec2 place) {
    mind& self = at.npcs[who];
    self.lead = {.who = usual_suspect(at, who), .at = place, .when = at.now()};
    lose_track(at, who);
    dismiss_clue(at, who);
}

void calm_down(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    self.alert_until = world::long_ago;
    self.search_until = world::long_ago;
    self.awareness = 0;
    for (contact& each : self.contacts) {
        each.awareness = 0;
    }
    dismiss_clue(at, who);
}

void forget_everything(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    squad& mates = at.npcs.squads[self.squad];
    mates.alert -= self.mood == mood::alert ? 1 : 0;
    mates.next_meeting = std::min(mates.next_meeting, at.now());
    self = {.waypoint_at = at.npcs.duty_of(who).waypoints.front().at, .squad = self.squad};
}

void let_time_pass(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    if (self.mood == mood::alert) {
        if (self.alert_until - at.now() > world::ticks_per_second) {
            return;
        }
        if (at.now() - self.memory.last_loss < shaken_for ||
            (at.now() - self.lead.when < longest_pursuit && is_on_its_way(self, at.current()[who]))) {
            self.alert_until = after_forget_time(at, who);
        } else if (at.now() >= self.alert_until) {
            lose_track(at, who);
        }
    } else if (self.has_clue() && at.now() - self.clue.when >= clue_lifetime) {
        dismiss_clue(at, who);
    } else if (self.mood == mood::searching && at.now() >= self.search_until) {
        settle_mood(at, who);
    }
}

} // namespace vigil::npc
