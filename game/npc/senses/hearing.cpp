#include "game/npc/senses/hearing.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/senses/beliefs.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

/// A sound that carries further is followed along one route to each listener, which is far less work than a
/// flood, until there are this many of them.
constexpr float widest_flood = 32;
constexpr int most_routes = 64;
/// One who saw its target this lately is not fooled by a noise elsewhere.
constexpr tick not_fooled = world::to_ticks(1.5);
/// NPCs take in an alarm over this many ticks, so that they do not all start as one.
constexpr tick alarm_spread = 24;
/// An alarm tells nothing to one who has news as fresh as this.
constexpr tick fresh_news = world::to_ticks(3);
/// How far back along a stone's roll it takes the thrower to be.
constexpr float likely_throw = 6;

/// The way that a stone skitters tells where it came from, but not from how far.
vec2 guess_thrower(const scene& at, vec2 landing) {
    for (const world::projectile& each : at.current().projectiles) {
        if (each.position == landing) {
            const vec2 back = landing - normalized(each.velocity) * likely_throw;
            const auto wall = nav::cast_ray(at.grid(), landing, back);
            return lerp(landing, back, wall ? wall->share * 0.85F : 1);
        }
    }
    return landing;
}

void wonder_at(const scene& at, actor_id who, const world::noise& made) {
    clue heard{.at = made.at, .when = at.now(), .kind = clue_kind::noise};
    if (made.kind == world::noise_kind::shot || made.kind == world::noise_kind::flashbang) {
        heard.kind = clue_kind::gunfire;
    } else if (made.kind == world::noise_kind::stone) {
        heard.kind = clue_kind::stone;
        heard.from = guess_thrower(at, made.at);
        at.npcs[who].memory.add(
            {evidence_kind::stone, static_cast<std::uint32_t>(at.now()), made.at, at.now()}, at.now());
    }
    notice(at, who, heard);
}

/// Whether hearing a noise would change anything, which spares finding out whether it does.
bool would_heed(const scene& at, actor_id who, const world::noise& made) {
    const mind& self = at.npcs[who];
    const bool hostile = made.source == actor_id::nobody || at.current().is_enemy(who, made.source);
    if (made.kind == world::noise_kind::footsteps || made.kind == world::noise_kind::door) {
        return hostile;
    }
    // It knows what a friend's stone is for, and that the player whom it sides with goes armed.
    if (!hostile && at.current().is_ally(who, made.source) &&
        (made.kind == world::noise_kind::stone || made.source == actor_id::player)) {
        return false;
    }
    return self.mood != mood::alert ||
           (hostile && (made.kind == world::noise_kind::shot || at.now() - self.last_seen > not_fooled));
}

} // namespace

bool earshot::reaches(actor_id who, float range) {
    const vec2 ear = at_->position_of(who);
    if (distance_squared(ear, source_) >= range * range) {
        return false;
    }
    if (nav::line_of_sight(at_->grid(), source_, ear)) {
        return true;
    }
    if (budget_ != nullptr && *budget_ <= 0) {
        return false;
    }
    if (range > widest_flood && routes_found_ < most_routes) {
        ++routes_found_;
        if (at_->walk_to(who, source_) <= range) {
            return true;
        }
        range = widest_flood;
    }
    if (range > flooded_) {
        flooded_ = std::max(range, 1.5F * flooded_);
        const auto reached =
            at_->scratch.tiles.flood(at_->grid(), nav::tile_of(source_), flooded_, nav::sound);
        if (budget_ != nullptr) {
            *budget_ -= static_cast<int>(reached.size());
        }
    }
    return at_->scratch.tiles.cost_to(nav::tile_of(ear)).value_or(nav::impassable) <= range;
}

void hear(const scene& at, actor_id who, const world::noise& made) {
    mind& self = at.npcs[who];
    const bool shot = made.kind == world::noise_kind::shot;
    if (shot && made.source != actor_id::nobody && at.current().is_enemy(who, made.source)) {
        self.shot_at = at.now();
        learn_of_enemy(at, who, {.who = made.source, .at = made.at, .when = at.now()});
    } else if (self.mood != mood::alert) {
        wonder_at(at, who, made);
    } else if (made.kind == world::noise_kind::footsteps || at.now() - self.last_seen > not_fooled) {
        const bool anonymous = made.source == actor_id::nobody || made.kind == world::noise_kind::stone;
        learn_of_enemy(at, who,
                       {.who = anonymous ? self.lead.who : made.source, .at = made.at, .when = at.now()});
    }
}

void hear_noises(const scene& at) {
    for (const world::noise& made : at.current().noises) {
        const bool of_npc = made.source != actor_id::nobody && made.source != actor_id::player;
        earshot carried{at, made.at, of_npc ? &at.scratch.budget.sound_tiles : nullptr};
        at.for_each_npc_within(made.at, made.radius * at.npcs.keenest_hearing, [&](actor_id who) {
            if (who != made.source && would_heed(at, who, made) &&
                carried.reaches(who, made.radius * at.current().stats_of(who).hearing)) {
                hear(at, who, made);
            }
        });
    }
}

void hear_alarm(const scene& at) {
    const world::state& current = at.current();
    const world::alarm_call& alarm = current.alarm;
    const tick since = at.now() - alarm.raised;
    if (since < 1 || since > alarm_spread) {
        return;
    }
    const bool by_npc = alarm.by != actor_id::nobody && alarm.by != actor_id::player;
    for (auto index = static_cast<std::size_t>(since); index < at.npcs.minds.size(); index += alarm_spread) {
        const actor_id who = world::actor_at(index);
        mind& self = at.npcs[who];
        if (!current[who].alive || (who != alarm.by && current.stats_of(who).hearing <= 0) ||
            !(by_npc ? current.is_ally(who, alarm.by) : current.is_enemy(who, actor_id::player))) {
            continue;
        }
        self.heard_alarm = at.now();
        actor_id enemy = by_npc ? usual_suspect(at, alarm.by) : actor_id::player;
        enemy = enemy != actor_id::nobody && current.is_enemy(who, enemy) ? enemy : actor_id::nobody;
        if (self.mood != mood::alert || at.now() - self.lead.when > fresh_news) {
            learn_of_enemy(at, who, {.who = enemy, .at = alarm.reported, .when = alarm.raised});
        }
        if (by_npc && who != alarm.by) {
            self.memory.learn_from(at.npcs[alarm.by].memory, at.now());
        }
    }
}

} // namespace vigil::npc
