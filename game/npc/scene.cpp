#include "game/npc/scene.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

constexpr vec2 far_away{-1e9F, -1e9F};
/// It divides `world::rebuild_interval`, so a restored match counts on the same ticks.
constexpr tick census_interval = 6;
/// In a crush, one of the first this many is near enough.
constexpr int most_allies_compared = 48;

side& side_of(std::vector<side>& sides, level::faction_id faction) {
    const auto found =
        std::find_if(sides.begin(), sides.end(), [&](const side& each) { return each.faction >= faction; });
    return found != sides.end() && found->faction == faction ? *found
                                                             : *sides.insert(found, {.faction = faction});
}

} // namespace

float scene::walk_to(actor_id who, vec2 place) const {
    const bool reaches = can_walk_to(who, place) && scratch.routes
                                                        .find(grid(), position_of(who), place, scratch.route,
                                                              nav::usual_crate_cost, current()[who].keys)
                                                        .reaches;
    return reaches ? nav::route_length(position_of(who), scratch.route) : nav::impassable;
}

actor_id scene::nearest_ally(actor_id who, float radius) const {
    const vec2 place = position_of(who);
    actor_id nearest = actor_id::nobody;
    int compared = 0;
    const auto compare = [&](actor_id other) {
        if (const float apart = distance(place, position_of(other)); apart < radius) {
            radius = apart;
            nearest = other;
        }
        return ++compared >= most_allies_compared && radius < 1;
    };
    if (current().player().alive && current().is_ally(who, actor_id::player)) {
        compare(actor_id::player);
    }
    for_each_ally_within(who, place, radius, compare);
    return nearest;
}

void take_census(const scene& at) {
    const std::vector<world::actor>& actors = at.current().actors;
    std::vector<vec2>& positions = at.scratch.positions;
    const bool due = positions.size() != actors.size() || at.now() % census_interval == 0;
    at.scratch.by_type.clear();
    positions.resize(actors.size(), far_away);
    for (std::size_t index = 1; index < actors.size(); ++index) {
        positions[index] = actors[index].alive ? actors[index].position : far_away;
    }
    if (!due) {
        return;
    }
    std::vector<side>& sides = at.scratch.sides;
    for (side& each : sides) {
        each.members.clear();
    }
    for (std::size_t index = 1; index < actors.size(); ++index) {
        if (actors[index].alive) {
            side_of(sides, actors[index].faction)
                .members.push_back({positions[index], static_cast<std::uint32_t>(index)});
        }
    }
    std::erase_if(sides, [](const side& each) { return each.members.empty(); });
    for (side& each : sides) {
        each.places.rebuild(each.members);
    }
}

} // namespace vigil::npc
