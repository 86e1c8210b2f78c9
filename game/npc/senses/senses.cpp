#include "game/npc/senses/senses.hpp"

#include "game/npc/senses/beliefs.hpp"
#include "game/npc/senses/sight.hpp"
#include "game/npc/senses/voice.hpp"

#include <algorithm>
#include <array>

namespace vigil::npc {
namespace {

constexpr vec2 far_away{-1e9F, -1e9F};

/// At this much awareness a glimpse becomes a clue.
constexpr float suspicion = 0.35F;
/// How much faster each mood notices. One who is alert needs no time at all.
constexpr std::array<float, 3> keenness{1, 1.2F, 2.5F};
/// Seeing the player again after this long is a new `spotted` event.
constexpr tick spotted_anew = world::to_ticks(3);
/// One who saw the player this lately is not fooled by a noise elsewhere.
constexpr tick not_fooled = world::to_ticks(1.5);
/// NPCs take in an alarm over this many ticks, so that they do not all start as one.
constexpr tick alarm_spread = 24;
/// Each body is looked for once in this many ticks, or less often when there are more bodies than that.
constexpr std::size_t body_interval = 12;
/// How far back along a hit its victim takes the attacker to be.
constexpr float felt_distance = 1.5F;

float movement_rate(const world::actor& player) {
    if (length_squared(player.velocity) < 0.04F) {
        return player.pace == world::gait::sneak ? 0.5F : 0.7F;
    }
    return player.pace == world::gait::run ? 1.5F : player.pace == world::gait::sneak ? 0.65F : 1;
}

void watch_player(const scene& at, actor_id who, float clarity) {
    mind& self = at.npcs[who];
    const world::actor& player = at.current().player();
    if (self.mood != mood::alert) {
        const float rate = clarity * movement_rate(player) * keenness[static_cast<std::size_t>(self.mood)];
        const float needed = std::max(at.current().stats_of(who).notice_time, 1e-6F);
        self.awareness = std::min(1.0F, self.awareness + rate * world::step_seconds / needed);
    }
    if (self.awareness >= 1) {
        if (self.mood != mood::alert || at.now() - self.last_seen > spotted_anew) {
            at.world.emit({.kind = world::event_kind::spotted, .who = who, .at = player.position});
        }
        self.last_seen = at.now();
        // Being knocked back says nothing of where the player means to go.
        const bool reeling = player.doing == world::activity::staggered;
        learn_of_player(at, who, {player.position, reeling ? vec2{} : player.velocity, at.now()});
    } else if (self.awareness >= suspicion) {
        notice(at, who, {.at = player.position, .when = at.now(), .kind = clue_kind::glimpse});
    }
}

void fade(const scene& at, actor_id who) {
    mind& self = at.npcs[who];
    const float lasts = std::max(at.current().stats_of(who).forget_time, world::step_seconds);
    self.awareness = std::max(0.0F, self.awareness - world::step_seconds / lasts);
}

void see(const scene& at) {
    const world::state& current = at.current();
    const world::actor& player = current.player();
    const bool visible = player.alive && !current.invisible;
    const float longest = at.npcs.longest_sight;
    std::vector<vec2>& positions = at.scratch.positions;
    positions.resize(current.actors.size(), far_away);
    for (std::size_t index = 1; index < positions.size(); ++index) {
        const actor_id who = world::actor_at(index);
        const world::actor& body = current[who];
        if (!body.alive) {
            positions[index] = far_away;
            continue;
        }
        positions[index] = body.position;
        mind& self = at.npcs[who];
        float clarity = 0;
        if (visible && distance_squared(body.position, player.position) < longest * longest) {
            clarity = viewpoint{current, at.tiles, who, self}.clarity(current.grid, player.position,
                                                                      player.pace == world::gait::sneak);
        }
        self.in_view = clarity > 0;
        if (self.in_view) {
            watch_player(at, who, clarity);
        } else if (self.awareness > 0 && self.mood != mood::alert) {
            fade(at, who);
        }
        if (self.mood != mood::calm) {
            let_time_pass(at, who);
        }
    }
}

void hear(const scene& at, actor_id who, const world::noise& made) {
    mind& self = at.npcs[who];
    const bool shot = made.kind == world::noise_kind::shot;
    if (made.source == actor_id::player && shot) {
        self.shot_at = at.now();
        learn_of_player(at, who, {.at = made.at, .when = at.now()});
    } else if (self.mood != mood::alert) {
        const bool loud = shot || made.kind == world::noise_kind::flashbang;
        notice(at, who,
               {.at = made.at, .when = at.now(), .kind = loud ? clue_kind::gunfire : clue_kind::noise});
    } else if (made.source == actor_id::player || made.source == actor_id::nobody) {
        if (made.kind == world::noise_kind::footsteps || at.now() - self.last_seen > not_fooled) {
            learn_of_player(at, who, {.at = made.at, .when = at.now()});
        }
    }
}

void hear_noises(const scene& at) {
    for (const world::noise& made : at.current().noises) {
        earshot carried{at, made.at, made.radius * at.npcs.keenest_hearing};
        at.for_each_npc_within(made.at, carried.limit(), [&](actor_id who) {
            if (who != made.source &&
                carried.reaches(who, made.radius * at.current().stats_of(who).hearing)) {
                hear(at, who, made);
            }
        });
    }
}

void hear_alarm(const scene& at) {
    const world::alarm_call& alarm = at.current().alarm;
    const tick since = at.now() - alarm.raised;
    if (since < 1 || since > alarm_spread) {
        return;
    }
    for (auto index = static_cast<std::size_t>(since); index < at.npcs.minds.size(); index += alarm_spread) {
        const actor_id who = world::actor_at(index);
        mind& self = at.npcs[who];
        if (!at.current()[who].alive || at.current().stats_of(who).hearing <= 0) {
            continue;
        }
        self.heard_alarm = at.now();
        if (self.mood != mood::alert || at.now() - self.lead.when > spotted_anew) {
            learn_of_player(at, who, {.at = alarm.reported, .when = alarm.raised});
        }
    }
}

void feel(const scene& at) {
    for (const world::event& happened : at.world.earlier_events()) {
        if (happened.who == actor_id::player || happened.who == actor_id::nobody) {
            continue;
        }
        if (happened.kind == world::event_kind::hit && happened.other == actor_id::player &&
            at.current()[happened.who].alive && !at.npcs[happened.who].in_view) {
            const vec2 place = at.position_of(happened.who);
            const vec2 guess = place - normalized(happened.direction) * felt_distance;
            const bool open = at.grid().land().walkable(nav::tile_of(guess));
            learn_of_player(at, happened.who, {.at = open ? guess : place, .when = at.now()});
        }
    }
}

void see_bodies(const scene& at) {
    const world::state& current = at.current();
    const std::size_t turn =
        static_cast<std::size_t>(at.now()) % std::max(body_interval, current.fallen.size());
    if (turn >= current.fallen.size() || current.fallen[turn] == actor_id::player) {
        return;
    }
    const actor_id body = current.fallen[turn];
    const vec2 place = at.position_of(body);
    at.for_each_npc_within(place, at.npcs.longest_sight, [&](actor_id who) {
        const mind& self = at.npcs[who];
        if (self.clue.kind != clue_kind::body &&
            viewpoint{current, at.tiles, who, self}.clarity(current.grid, place, true) > 0 &&
            learn_of_body(at, who, body)) {
            at.world.emit({.kind = world::event_kind::found_body, .who = who, .other = body, .at = place});
            notice(at, who, {.at = place, .when = at.now(), .body = body, .kind = clue_kind::body});
        }
    });
}

} // namespace

void sense(const scene& at) {
    // The most exact source comes first, since later news of the same tick is not taken.
    see(at);
    hear_noises(at);
    feel(at);
    hear_alarm(at);
    hear_calls(at);
    see_bodies(at);
}

} // namespace vigil::npc
