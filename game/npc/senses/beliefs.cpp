#include "game/npc/senses/beliefs.hpp"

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

tick after_forget_time(const scene& at, actor_id who) {
    return at.now() + std::max(1, world::to_ticks(at.current().stats_of(who).forget_time));
}

bool is_on_its_way(const mind& self, const world::actor& body) {
    return self.role == role::flank || self.role == role::raise_alarm ||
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
    self.mood = settled;
    self.mood_began = at.now();
    at.world.intent_of(who).alert = settled == mood::alert;
    at.world.emit({.kind = world::event_kind::awareness,
                   .who = who,
                   .at = at.position_of(who),
                   .text = std::string{name_of(settled)}});
}

} // namespace

void learn_of_player(const scene& at, actor_id who, const sighting& news) {
    mind& self = at.npcs[who];
    if (news.when <= self.lead.when) {
        return;
    }
    self.lead = news;
    self.clue = {};
    self.awareness = 1;
    self.alert_until = after_forget_time(at, who);
    settle_mood(at, who);
}

void notice(const scene& at, actor_id who, const clue& noticed) {
    mind& self = at.npcs[who];
    // A fresh sound or glimpse replaces an old one, but nothing distracts from a body.
    if (self.mood == mood::alert || self.clue.kind == clue_kind::body) {
        return;
    }
    self.clue = noticed;
    settle_mood(at, who);
}

void dismiss_clue(const scene& at, actor_id who) {
    at.npcs[who].clue = {};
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
    self.lead = {.at = place, .when = at.now()};
    self.clue = {};
    lose_track(at, who);
}

void calm_down(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    self.alert_until = world::long_ago;
    self.search_until = world::long_ago;
    self.awareness = 0;
    dismiss_clue(at, who);
}

void forget_everything(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    squad& mates = at.npcs.squads[self.squad];
    mates.alert -= self.mood == mood::alert ? 1 : 0;
    mates.next_meeting = std::min(mates.next_meeting, at.now());
    self = {.squad = self.squad};
}

bool learn_of_body(const scene& at, actor_id who, actor_id body) {
    std::vector<known_body>& known = at.npcs.known_bodies;
    const known_body entry{body, who};
    const auto place = std::lower_bound(known.begin(), known.end(), entry);
    if (place != known.end() && *place == entry) {
        return false;
    }
    known.insert(place, entry);
    return true;
}

void let_time_pass(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    if (self.mood == mood::alert) {
        if (self.alert_until - at.now() > world::ticks_per_second) {
            return;
        }
        if (at.now() - self.lead.when < longest_pursuit && is_on_its_way(self, at.current()[who])) {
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
