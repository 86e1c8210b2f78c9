#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"
#include "game/world/hasher.hpp"
#include "game/world/rules.hpp"

#include <vigil/assert.hpp>
#include <vigil/maths.hpp>

#include <algorithm>

namespace vigil::world {
namespace {

/// In degrees. A wider blow is a sweep, which meets every enemy in it.
constexpr float widest_aimed_arc = 180;
constexpr float stagger_seconds = 0.22F;
/// A block covers 70 degrees to either side.
constexpr float block_cosine = 0.342F;
constexpr float rebound_seconds = 0.35F;
constexpr float rebound_speed = 2.5F;
/// A blow that began in range is not spoilt by a jostle.
constexpr float blow_allowance = 0.1F;
constexpr float blow_noise = 5;
constexpr float fall_noise = 3;
constexpr float throw_speed = 11;
/// The shares of its speed that a thrown thing keeps as it lands, and on each tick that it rolls.
constexpr float landing_speed = 0.12F;
constexpr float rolling_speed = 0.88F;
/// How close behind low cover a sneaking actor must be for it to stop a bullet.
constexpr float shelter_depth = 1.5F;
/// How near an ally the player must aim to mean it.
constexpr float pointing_radius = 0.5F;

void kill(state& changed, actor_id victim, actor_id by) {
    fall(changed, victim);
    changed.events.push_back(
        {.kind = event_kind::death, .who = victim, .other = by, .at = changed[victim].position});
}

bool blocks(const state& current, actor_id victim, vec2 from) {
    const actor& struck = current[victim];
    return current.intents[index_of(victim)].blocking && struck.doing != activity::staggered &&
           dot(struck.facing, normalized(from - struck.position)) >= block_cosine;
}

void hurt(state& changed, actor_id victim, actor_id by, float damage, vec2 direction, float knockback) {
    actor& struck = changed[victim];
    if (!struck.alive || (victim == actor_id::player && changed.invulnerable)) {
        return;
    }
    come_out(changed, victim);
    if (victim == actor_id::player) {
        let_go(changed);
        damage *= changed.handicap.damage_taken;
    }
    struck.health -= damage;
    struck.last_hit = changed.now + 1;
    changed.events.push_back({event_kind::hit, victim, by, struck.position, direction, damage});
    if (struck.health <= 0) {
        kill(changed, victim, by);
        sound(changed, {struck.position, fall_noise, noise_kind::fall, by});
    } else if (knockback > 0) {
        stagger(changed, victim, direction * knockback, stagger_seconds);
    }
}

bool within_blow(const state& current, actor_id who, const actor& target) {
    const actor& attacker = current[who];
    const level::stats& stats = current.stats_of(who);
    return target.alive &&
           in_plain_reach(current, attacker.position, target.position, stats.attack_range + blow_allowance) &&
           dot(attacker.facing, normalized(target.position - attacker.position)) >=
               maths::cos(to_radians(stats.attack_arc / 2));
}

bool player_points_at(const state& current, actor_id other) {
    return current[other].alive &&
           distance(current.intents.front().aim, current[other].position) <= pointing_radius;
}

/// An enemy before anybody else, and an ally only if aimed at, so that a companion can fight alongside.
actor_id victim_of_player(const state& current) {
    const auto is_met = [&](actor_id each) { return within_blow(current, actor_id::player, current[each]); };
    const actor_id enemy = nearest_npc(
        current, [&](actor_id each) { return current.is_enemy(each, actor_id::player) && is_met(each); });
    return enemy != actor_id::nobody ? enemy : nearest_npc(current, [&](actor_id each) {
        return (!current.is_ally(actor_id::player, each) || player_points_at(current, each)) && is_met(each);
    });
}

actor_id blow_victim(const state& current, actor_id who) {
    if (who == actor_id::player) {
        return victim_of_player(current);
    }
    const actor_id target = current.intents[index_of(who)].target;
    const bool meets =
        target != actor_id::nobody && target != who && within_blow(current, who, current[target]);
    return meets ? target : actor_id::nobody;
}

void land_blow(state& changed, actor_id who, actor_id victim) {
    const vec2 from = changed[who].position;
    sound(changed, {changed[victim].position, blow_noise, noise_kind::blow, who});
    note_attack(changed, victim, who);
    const vec2 direction = normalized(changed[victim].position - from);
    if (blocks(changed, victim, from)) {
        changed.events.push_back({event_kind::blocked, victim, who, changed[victim].position, direction});
        stagger(changed, who, direction * -rebound_speed, rebound_seconds);
    } else {
        hurt(changed, victim, who, changed.stats_of(who).damage, direction, changed.stats_of(who).knockback);
    }
}

/// From -1 to 1. It depends on no earlier draw, so one actor's shots do not change another's.
float stray_of(const state& current, actor_id who) {
    const std::uint64_t drawn = hasher().add(current.seed, who, current.now).value();
    return static_cast<float>(drawn >> 40U) / static_cast<float>(1U << 23U) - 1;
}

vec2 direction_of_aim(const state& current, actor_id who) {
    const vec2 direction = normalized(current.intents[index_of(who)].aim - current[who].position);
    return direction == vec2{} ? current[who].facing : direction;
}

projectile& launch(state& changed, actor_id who, std::optional<level::item> item, vec2 velocity) {
    const vec2 from = changed[who].position;
    return changed.projectiles.emplace_back(projectile{.position = from,
                                                       .previous = from,
                                                       .velocity = velocity,
                                                       .origin = from,
                                                       .owner = who,
                                                       .released = changed.now + 1,
                                                       .item = item});
}

/// Where low cover stops a bullet that would have hit a sneaking actor.
std::optional<vec2> shelter_from(const state& current, const projectile& bullet,
                                 const bullet_strike& strike) {
    if (strike.victim == actor_id::nobody || current[strike.victim].pace != gait::sneak) {
        return std::nullopt;
    }
    const float depth = std::min(shelter_depth, distance(bullet.origin, strike.at));
    const auto cover = nav::cast_ray(current.grid, strike.at, strike.at - strike.direction * depth,
                                     nav::blockers::low_cover);
    return cover && cover->kind == nav::blockers::low_cover ? std::optional(cover->point) : std::nullopt;
}

/// A stray bullet is forgiven, but for one from an enemy, or from the player unless they are allies.
bool is_meant_for(const state& current, const projectile& bullet, actor_id victim) {
    return victim == bullet.target || current.is_enemy(bullet.owner, victim) ||
           (bullet.owner == actor_id::player && !current.is_ally(bullet.owner, victim));
}

void land_bullet(state& changed, const bullet_strike& strike) {
    projectile& bullet = changed.projectiles[strike.bullet];
    const auto shelter = shelter_from(changed, bullet, strike);
    bullet.spent = true;
    bullet.position = shelter.value_or(strike.at);
    if (shelter || strike.victim == actor_id::nobody) {
        changed.events.push_back({.kind = event_kind::impact,
                                  .who = bullet.owner,
                                  .at = bullet.position,
                                  .direction = strike.direction});
    } else {
        if (is_meant_for(changed, bullet, strike.victim)) {
            note_attack(changed, strike.victim, bullet.owner);
        }
        hurt(changed, strike.victim, bullet.owner, bullet.damage, strike.direction, 0);
    }
}

void go_off(state& changed, const projectile& grenade, const level::item_declaration& item) {
    const level::stats& stats = changed.stats_of(grenade.owner);
    const float radius = stats.*item.blinding_radius;
    const float seconds = stats.*item.blinding_seconds;
    changed.events.push_back(
        {.kind = event_kind::flash, .who = grenade.owner, .at = grenade.position, .amount = radius});
    sound(changed, {grenade.position, item.bang, noise_kind::flashbang, grenade.owner});
    for (std::size_t index = 0; index < changed.actors.size(); ++index) {
        actor& each = changed.actors[index];
        // Allies know when the grenade will go off, and look away.
        if (each.alive && !changed.is_ally(grenade.owner, actor_at(index)) &&
            in_plain_reach(changed, grenade.position, each.position, radius)) {
            each.blind_until = std::max(each.blind_until, changed.now + 1 + to_ticks(seconds));
            changed.events.push_back({.kind = event_kind::blinded,
                                      .who = actor_at(index),
                                      .other = grenade.owner,
                                      .at = each.position,
                                      .amount = seconds});
        }
    }
}

} // namespace

void stagger(state& changed, actor_id who, vec2 velocity, float seconds) {
    actor& struck = changed[who];
    if (!struck.immovable) {
        interrupt(struck);
        begin_activity(struck, activity::staggered, changed.now, seconds);
        struck.velocity = velocity;
    }
}

void fall(state& changed, actor_id victim) {
    actor& fallen = changed[victim];
    VIGIL_ASSERT(fallen.alive);
    interrupt(fallen);
    fallen.doing = activity::none;
    fallen.alive = false;
    fallen.health = 0;
    fallen.velocity = {};
    fallen.died = changed.now + 1;
    changed.lines[index_of(victim)] = {};
    changed.fallen.push_back(victim);
    std::erase_if(changed.stalls, [&](const stall& each) { return each.seller == victim; });
}

void take_down(state& changed, actor_id victim) {
    changed.events.push_back({.kind = event_kind::takedown,
                              .who = actor_id::player,
                              .other = victim,
                              .at = changed[victim].position,
                              .direction = changed.player().facing});
    note_attack(changed, victim, actor_id::player);
    kill(changed, victim, actor_id::player);
}

bool release_blow(state& changed, actor_id who) {
    const actor& attacker = changed[who];
    const actor_id victim = blow_victim(changed, who);
    changed.events.push_back(
        {event_kind::attack, who, victim, attacker.position, attacker.facing, 0, "blow"});
    bool has_met = false;
    const auto meet = [&](actor_id met) {
        has_met = true;
        land_blow(changed, who, met);
    };
    if (victim != actor_id::nobody) {
        meet(victim);
    }
    if (changed.stats_of(who).attack_arc > widest_aimed_arc) {
        for (std::size_t index = 0; index < changed.actors.size(); ++index) {
            if (const actor_id each = actor_at(index); each != victim && changed.is_enemy(who, each) &&
                                                       !changed[each].hidden() &&
                                                       within_blow(changed, who, changed[each])) {
                meet(each);
            }
        }
    }
    return has_met;
}

void release_shot(state& changed, actor_id who) {
    const level::stats& stats = changed.stats_of(who);
    const vec2 aimed = direction_of_aim(changed, who);
    const vec2 stray = direction_of(stray_of(changed, who) * to_radians(stats.shot_spread / 2));
    const vec2 direction = turned_by(aimed, stray);
    projectile& bullet = launch(changed, who, std::nullopt, direction * stats.shot_speed);
    bullet.target = who == actor_id::player
                        ? nearest_npc(changed, [&](actor_id each) { return player_points_at(changed, each); })
                        : changed.intents[index_of(who)].target;
    bullet.damage = stats.shot_damage;
    bullet.expires = bullet.lands = bullet.released + to_ticks(stats.shot_range / stats.shot_speed);
    VIGIL_ASSERT(changed[who].carried.loaded > 0);
    --changed[who].carried.loaded;
    changed.events.push_back(
        {event_kind::attack, who, actor_id::nobody, bullet.origin, direction, 0, "shot"});
    sound(changed, {bullet.origin, stats.shot_noise, noise_kind::shot, who});
}

void release_throw(state& changed, actor_id who) {
    const level::item kind = changed[who].in_hand;
    const vec2 direction = direction_of_aim(changed, who);
    const float range = std::min(distance(changed.intents[index_of(who)].aim, changed[who].position),
                                 changed.stats_of(who).throw_range);
    const tick flight = std::max(1, to_ticks(range / throw_speed));
    projectile& thrown =
        launch(changed, who, kind, direction * (range / static_cast<float>(to_seconds(flight))));
    thrown.lands = thrown.released + flight;
    thrown.expires = thrown.lands + to_ticks(declaration_of(kind).fuse_seconds);
    VIGIL_ASSERT(changed[who].carried.items[kind] > 0);
    --changed[who].carried.items[kind];
    changed.events.push_back({.kind = event_kind::thrown,
                              .who = who,
                              .at = thrown.origin + direction * range,
                              .direction = direction,
                              .text = std::string(declaration_of(kind).name)});
}

void fly_projectiles(state& changed, const std::vector<bullet_strike>& strikes) {
    for (const bullet_strike& strike : strikes) {
        land_bullet(changed, strike);
    }
    const tick reached = changed.now + 1;
    for (projectile& each : changed.projectiles) {
        if (reached >= each.lands) {
            each.velocity *= reached == each.lands ? landing_speed : rolling_speed;
        }
        each.spent = each.spent || reached >= each.expires;
        if (!each.item) {
            continue;
        }
        const level::item_declaration& item = declaration_of(*each.item);
        if (reached == each.lands && item.landing_noise != nullptr) {
            sound(changed, {each.position, changed.stats_of(each.owner).*item.landing_noise,
                            noise_kind::stone, each.owner});
        }
        if (reached >= each.expires && item.blinding_radius != nullptr) {
            go_off(changed, each, item);
        }
    }
}

} // namespace vigil::world
