#include "game/match/bot/outlook.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/state.hpp"

#include <algorithm>

namespace vigil::match {
namespace {

constexpr float screen_reach = 13;
/// How many seconds ahead the bot allows for a walking NPC.
constexpr float foresight = 1.2F;
constexpr float personal_space = 1.2F;
constexpr float hunter_berth = 3;
constexpr float back_is_turned = -0.4F;

constexpr float light_risk = 2;
constexpr float watched_risk = 12;
constexpr float hunter_risk = 10;

void keep_nearer(std::optional<vec2>& nearest, vec2 candidate, vec2 to) {
    if (!nearest || distance_squared(candidate, to) < distance_squared(*nearest, to)) {
        nearest = candidate;
    }
}

} // namespace

outlook::outlook(const match& played) : played_(&played), nearest_(screen_reach) {
    const world::state& current = played.state();
    const vec2 player = current.player().position;
    for (std::size_t index = 1; index < current.actors.size(); ++index) {
        const world::actor& body = current.actors[index];
        if (!body.alive || distance_squared(body.position, player) > screen_reach * screen_reach) {
            continue;
        }
        const world::actor_id who = world::actor_at(index);
        const npc::mind& beliefs = played.minds()[who];
        const bool alert = beliefs.mood == npc::mood::alert;
        figures_.push_back({who, npc::viewpoint{current, played.level().map, who, beliefs},
                            body.position + body.velocity * foresight, alert});
        nearest_ = std::min(nearest_, distance(body.position, player));
        hunters_ += alert ? 1 : 0;
        if (alert && nav::line_of_sight(current.grid, player, body.position)) {
            keep_nearer(threat_, body.position, player);
        }
    }
}

std::optional<vec2> outlook::goal() const {
    const world::state& current = played_->state();
    std::optional<vec2> nearest;
    for (const world::pickup& each : current.objectives) {
        if (!each.taken) {
            keep_nearer(nearest, each.position, current.player().position);
        }
    }
    if (!nearest) {
        for (const vec2 exit : current.exits) {
            keep_nearer(nearest, exit, current.player().position);
        }
    }
    return nearest;
}

std::optional<vec2> outlook::victim() const {
    const world::state& current = played_->state();
    const vec2 player = current.player().position;
    std::optional<vec2> nearest;
    for (const figure& each : figures_) {
        const world::actor& body = current[each.who];
        if (!each.alert && dot(body.facing, normalized(player - body.position)) < back_is_turned &&
            nav::line_of_sight(current.grid, player, body.position) &&
            !watched_by_other(body.position, each.who)) {
            keep_nearer(nearest, body.position, player);
        }
    }
    return nearest;
}

bool outlook::watched_by_other(vec2 place, world::actor_id ignored) const {
    const nav::grid& grid = played_->state().grid;
    return std::any_of(figures_.begin(), figures_.end(), [&](const figure& each) {
        if (each.who == ignored) {
            return false;
        }
        const bool walks_into = distance(each.heading_for, place) < personal_space &&
                                nav::line_of_sight(grid, each.view.eye(), place);
        return walks_into || each.view.clarity(grid, place, true) > 0;
    });
}

float outlook::risk_of(level::cell tile) const {
    const vec2 place = level::centre_of(tile);
    float risk = played_->level().map.at(tile) == level::tile::shadow ? 0 : light_risk;
    for (const figure& each : figures_) {
        risk +=
            each.alert ? hunter_risk * std::max(0.0F, hunter_berth - distance(each.view.eye(), place)) : 0;
    }
    return risk + (watched(place) ? watched_risk : 0);
}

} // namespace vigil::match
