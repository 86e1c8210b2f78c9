#include "game/testing/scenario/freeze_check.hpp"

#include "game/npc/system.hpp"
#include "game/testing/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::testing {
namespace {

using world::actor_id;

constexpr world::tick freeze_look_interval = 30;
constexpr float longest_idle_seconds = 10;
/// One who has not wanted to move for this long has given the journey up.
constexpr world::tick longest_pause = 6 * world::ticks_per_second;
/// Shuffling about within this many tiles achieves nothing.
constexpr float shuffle_range = 1.5F;
/// An enemy who moves this far makes it a new fight.
constexpr float enemy_range = 3;

/// Cameras, lookouts, bystanders, those who hide or guard a way out, and companions who have not been hit are
/// alert without being meant to attack.
bool could_fight(const match::match& played, actor_id who) {
    const world::state& now = played.state();
    const npc::mind& mind = played.minds()[who];
    const level::stats& stats = now.stats_of(who);
    if (stats.chase_speed == 0 || now[who].immovable || !played.npcs().has_agent(who) || now[who].hidden() ||
        (now.is_ally(who, actor_id::player) && now.now - now[who].last_hit > longest_pause) ||
        mind.role == npc::role::hold_exit || now.now - mind.last_seen > longest_pause) {
        return false;
    }
    const bool can_strike = played.npcs().host().can_walk_to(who, mind.lead.at);
    const bool can_shoot = now[who].carried.loaded > 0 &&
                           (can_strike || distance(now[who].position, mind.lead.at) < stats.shot_range);
    return std::ranges::any_of(played.npcs().population_of(who).tree().nodes(),
                               [&](const ai::node_info& node) {
                                   return (can_strike && node.type->traits.attacks_near) ||
                                          (can_shoot && node.type->traits.attacks_far);
                               });
}

} // namespace

world::tick& freeze_check::target_pressed(const match::match& played, actor_id who) {
    const std::size_t target = world::index_of(played.minds()[who].target());
    return actors_[target < actors_.size() ? target : 0].pressed;
}

void freeze_check::look_at_travel(const match::match& played, actor_id who, progress& own) {
    const world::state& now = played.state();
    const world::actor& body = now[who];
    const level::stats& stats = now.stats_of(who);
    // What a slow NPC covers in three seconds counts as headway.
    const float range = std::min(shuffle_range, 3 * level::speed_of(body.pace, stats));
    if (distance(body.position, own.anchor) >= range || body.busy() || body.blinded(now.now)) {
        own.anchor = body.position;
        own.achieved = now.now;
    }
    const auto& moves = played.npcs().moves();
    const auto goal = moves.goal_of(who);
    const npc::move_status status = moves.status(who);
    const bool is_queueing =
        played.minds()[who].mood == npc::mood::alert && now.now - target_pressed(played, who) < longest_pause;
    // One who paces a short beat stays near the middle of it, and yet gets to where it is going.
    const bool has_arrived = distance(body.position, own.wanted) < shuffle_range / 2;
    if (own.achieved == now.now || now.now - own.last_wanted > longest_pause || is_queueing || has_arrived) {
        own.wanting = 0;
    }
    if (goal && distance(*goal, body.position) > shuffle_range &&
        (status == npc::move_status::moving || status == npc::move_status::blocked)) {
        own.wanting += freeze_look_interval;
        own.last_wanted = now.now;
        own.wanted = *goal;
    }
}

void freeze_check::look_at_fight(const match::match& played, actor_id who, progress& own) {
    const npc::mind& mind = played.minds()[who];
    const float gap = distance(played.state()[who].position, mind.lead.at);
    if (mind.mood != npc::mood::alert || distance(mind.lead.at, own.enemy) > enemy_range) {
        own.enemy = mind.lead.at;
        own.confronted = played.now();
        own.nearest = gap;
    } else if (gap < own.nearest - 1) {
        own.nearest = gap;
        target_pressed(played, who) = played.now();
    }
}

std::optional<violation> freeze_check::watch(const match::match& played) {
    const world::state& now = played.state();
    actors_.resize(now.actors.size(), {.achieved = now.now, .confronted = now.now});
    for (const world::event& each : now.events) {
        if ((each.kind == world::event_kind::attack || each.kind == world::event_kind::thrown) &&
            each.who != actor_id::player && each.who != actor_id::nobody) {
            target_pressed(played, each.who) = now.now;
        }
    }
    if (now.now % freeze_look_interval != 0) {
        return std::nullopt;
    }
    worst_ = {};
    for (std::size_t index = 1; index < actors_.size(); ++index) {
        const actor_id who = world::actor_at(index);
        if (!now[who].alive) {
            continue;
        }
        progress& own = actors_[index];
        look_at_travel(played, who, own);
        look_at_fight(played, who, own);

        const level::stats& stats = now.stats_of(who);
        const double held = world::to_seconds(own.wanting);
        const double idle = world::to_seconds(
            now.now - std::max({own.achieved, own.confronted, target_pressed(played, who)}));
        const double beyond_cooldown = idle - std::max(stats.attack_cooldown, stats.shot_cooldown);
        const bool is_idle = beyond_cooldown > held && could_fight(played, who);
        const float share = static_cast<float>(is_idle ? beyond_cooldown : held) / longest_idle_seconds;
        worst_ = share > worst_.share ? suspect{who, share} : worst_;
        if (share >= 1) {
            const auto lasted = short_number(is_idle ? idle : held);
            return violation{
                is_idle
                    ? fmt::format("{} had been alert for {} s at {}, and nobody had attacked or closed in",
                                  now.name_of(who), lasted, time_of(now.now))
                    : fmt::format("{} had tried for {} s at {} to get away from {}", now.name_of(who), lasted,
                                  time_of(now.now), position_text(own.anchor)),
                now.now,
                {who}};
        }
    }
    return std::nullopt;
}

} // namespace vigil::testing
