#include "game/match/bot/outlook.hpp"

#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"
#include "game/npc/state.hpp"

#include <vigil/maths.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::match {
namespace {

/// How far the usual view reaches each way from the player.
constexpr vec2 screen_reach{14, 8};
/// How many seconds ahead the bot allows for a walking NPC.
constexpr float foresight = 1.6F;
constexpr float personal_space = 0.9F;
constexpr float berth = 3.5F;
/// One who runs for a place further from the player than this is on the wrong trail.
constexpr float hot_trail = 4;
constexpr float back_is_turned = -0.4F;

constexpr float light_risk = 3;
constexpr float watched_risk = 12;
/// For each tile inside the berth that the bot gives an NPC.
constexpr float hunter_risk = 8;
constexpr float bystander_risk = 3;

std::optional<vec2> choose_goal(const world::state& current) {
    const world::actor& player = current.player();
    const auto in_reach = [&](vec2 place) {
        return current.grid.connected(nav::tile_of(player.position), nav::tile_of(place), player.keys);
    };
    std::optional<vec2> goal = world::next_goal(current);
    if (!goal) {
        // An exit that is shut is the place to wait.
        for (const world::thing_id each : current.things_that(world::mechanism::exit)) {
            world::keep_nearer(goal, current[each].position, player.position);
        }
    }
    const bool wants_key = locked_exit(current) != world::thing_id::none;
    if (!goal || (in_reach(*goal) && !wants_key)) {
        return goal;
    }
    std::optional<vec2> key;
    for (const world::thing_id each : current.things_that(world::mechanism::pickup)) {
        if (current[each].on && !current.spec_of(each).key_name.empty() && in_reach(current[each].position)) {
            world::keep_nearer(key, current[each].position, player.position);
        }
    }
    for (std::size_t index = 1; index < current.actors.size(); ++index) {
        const world::actor& carrier = current.actors[index];
        if ((carrier.keys & ~player.keys) != 0 &&
            current.is_enemy(world::actor_at(index), world::actor_id::player) && !carrier.hidden() &&
            in_reach(carrier.position)) {
            world::keep_nearer(key, carrier.position, player.position);
        }
    }
    if (in_reach(*goal) && objectives_left(current) > 0) {
        world::keep_nearer(key, *goal, player.position);
    }
    return key ? key : goal;
}

} // namespace

outlook::outlook(const match& played)
    : played_(&played), goal_(choose_goal(played.state())), nearest_(screen_reach.x) {
    const world::state& current = played.state();
    const vec2 player = current.player().position;
    for (std::size_t index = 1; index < current.actors.size(); ++index) {
        const world::actor& body = current.actors[index];
        const vec2 offset = body.position - player;
        if (!body.alive || !current.is_enemy(world::actor_at(index), world::actor_id::player) ||
            std::abs(offset.x) > screen_reach.x || std::abs(offset.y) > screen_reach.y) {
            continue;
        }
        const world::actor_id who = world::actor_at(index);
        const npc::mind& beliefs = played.minds()[who];
        const bool alert = beliefs.mood == npc::mood::alert && beliefs.target() == world::actor_id::player;
        figures_.push_back(
            {who, npc::viewpoint{current, who, beliefs}, body.position + body.velocity * foresight, alert});
        nearest_ = std::min(nearest_, distance(body.position, player));
        hunters_ += alert && distance(beliefs.lead.at, player) < hot_trail ? 1 : 0;
        if (beliefs.sees_player() && body.carried.loaded > 0) {
            world::keep_nearer(gunman_, body.position, player);
        }
        if (alert && nav::line_of_sight(current.grid, player, body.position) &&
            (beliefs.sees_player() || distance(body.position, player) < berth)) {
            world::keep_nearer(threat_, body.position, player);
        }
    }
}

std::optional<vec2> outlook::victim() const {
    const world::state& current = played_->state();
    const vec2 player = current.player().position;
    std::optional<vec2> nearest;
    for (const figure& each : figures_) {
        const world::actor& body = current[each.who];
        if (!each.alert && dot(body.facing, normalized(player - body.position)) < back_is_turned &&
            nav::line_of_sight(current.grid, player, body.position) && !watcher_of(body.position, each.who)) {
            world::keep_nearer(nearest, body.position, player);
        }
    }
    return nearest;
}

bool outlook::will_see(const figure& walker, vec2 place) const {
    const world::state& current = played_->state();
    const level::stats& stats = current.stats_of(walker.who);
    const float range =
        walker.view.range() * (world::in_shadow(played_->state(), place) ? stats.shadow_sight : 1);
    const vec2 offset = place - walker.heading_for;
    const bool faces =
        dot(current[walker.who].facing, normalized(offset)) > maths::cos(to_radians(stats.fov / 2));
    return length(offset) < (faces ? range : personal_space) &&
           nav::line_of_sight(current.grid, walker.heading_for, place, nav::blockers::crates);
}

std::optional<vec2> outlook::watcher_of(vec2 place, world::actor_id ignored) const {
    for (const figure& each : figures_) {
        if (each.who != ignored &&
            (each.view.clarity(played_->state().grid, place, false) > 0 || will_see(each, place))) {
            return each.view.eye();
        }
    }
    return std::nullopt;
}

float outlook::risk_of(level::cell tile) const {
    const vec2 place = level::centre_of(tile);
    float risk = world::in_shadow(played_->state(), centre_of(tile)) ? 0 : light_risk;
    for (const figure& each : figures_) {
        const float apart = std::min(distance(each.view.eye(), place), distance(each.heading_for, place));
        if (apart < berth && nav::line_of_sight(played_->state().grid, each.view.eye(), place)) {
            risk += (each.alert ? hunter_risk : bystander_risk) * (berth - apart);
        }
    }
    return risk + (watcher_of(place) ? watched_risk : 0);
}

} // namespace vigil::match
