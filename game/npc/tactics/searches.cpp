#include "game/npc/tactics/searches.hpp"

#include "game/npc/senses/sight.hpp"

#include <algorithm>
#include <array>

namespace vigil::npc {
namespace {

constexpr std::size_t most_searches = 16;
/// The target has to be gone this long before there is anything to search for.
constexpr tick lost_time = 30;
/// Sightings this close in place and time are one sighting.
constexpr float same_place = 3;
constexpr tick same_time = world::to_ticks(2);
/// A new map catches up on the time since its sighting, by at most this many spreads.
constexpr tick most_catching_up = 12;
/// The searchers of a map take turns to clear it, this many between spreads.
constexpr std::size_t watchers_per_spread = 4;

bool suits(const search_map& map, const mind& self) {
    return map.active() && map.squad() == self.squad && map.origin().who == self.lead.who &&
           std::abs(map.origin().when - self.lead.when) <= same_time &&
           distance_squared(map.origin().at, self.lead.at) <= same_place * same_place;
}

/// A map that began from news that the NPC never had would tell it too much, so it joins only one that suits.
std::uint8_t search_for(const scene& at, const mind& self) {
    std::vector<search_map>& maps = at.npcs.searches;
    auto found =
        std::find_if(maps.begin(), maps.end(), [&](const search_map& map) { return suits(map, self); });
    if (found == maps.end()) {
        found = std::find_if(maps.begin(), maps.end(), [](const search_map& map) { return !map.active(); });
        if (found == maps.end()) {
            if (maps.size() == most_searches) {
                return no_search;
            }
            found = maps.emplace(maps.end());
        }
        found->start(at.grid(), self.squad, self.lead);
        for (tick spreads = std::min(most_catching_up, (at.now() - self.lead.when) / search_map::interval);
             spreads > 0; --spreads) {
            found->spread(at.grid().land());
        }
    }
    return static_cast<std::uint8_t>(found - maps.begin());
}

} // namespace

void update_searches(const scene& at) {
    if (at.now() % search_map::interval != 0) {
        return;
    }
    std::vector<search_map>& maps = at.npcs.searches;
    std::array<bool, most_searches> used{};
    std::array<std::vector<actor_id>, most_searches> watchers;
    for (std::size_t index = 1; index < at.npcs.minds.size(); ++index) {
        mind& self = at.npcs.minds[index];
        if (!self.hunting() || at.now() - self.lead.when < lost_time) {
            self.search = no_search;
            continue;
        }
        if (self.search == no_search || !suits(maps[self.search], self)) {
            self.search = search_for(at, self);
        }
        if (self.search != no_search) {
            used[self.search] = true;
            if (distance_squared(at.scratch.positions[index], self.lead.at) <
                2 * search_map::reach * search_map::reach) {
                watchers[self.search].push_back(world::actor_at(index));
            }
        }
    }
    const auto round = static_cast<std::size_t>(at.now() / search_map::interval);
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (!used[index]) {
            maps[index].stop();
            continue;
        }
        const std::vector<actor_id>& near = watchers[index];
        for (std::size_t turn = 0; turn < std::min(watchers_per_spread, near.size()); ++turn) {
            const actor_id who = near[(round * watchers_per_spread + turn) % near.size()];
            maps[index].clear_seen(at.grid(), viewpoint{at.current(), who, at.npcs[who]});
        }
        maps[index].spread(at.grid().land());
    }
}

} // namespace vigil::npc
