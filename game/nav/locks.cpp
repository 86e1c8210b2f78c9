#include "game/nav/locks.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <utility>

namespace vigil::nav {

struct locks::lazy_partition {
    std::once_flag made;
    partition zones;
};

void locks::set(const terrain& land, cell door, key_set key) {
    const auto found = std::ranges::lower_bound(locks_, door, {}, &lock::door);
    if (found != locks_.end() && found->door == door) {
        if (std::exchange(found->key, key) == key) {
            return;
        }
        needed_ = 0;
        for (const lock& each : locks_) {
            needed_ |= each.key;
        }
    } else if (key != 0 && land.ground_at(door) == ground::door) {
        locks_.insert(found, {door, key});
        needed_ |= key;
        zones_ = std::make_shared<lazy_partition>();
    }
}

bool locks::bars(cell door, key_set carried) const {
    const auto found = std::ranges::lower_bound(locks_, door, {}, &lock::door);
    return found != locks_.end() && found->door == door && (found->key & ~carried) != 0;
}

locks::partition locks::divide(const terrain& land) const {
    constexpr std::uint32_t no_zone = std::numeric_limits<std::uint32_t>::max();
    partition made{std::vector(land.cell_count(), no_zone),
                   std::vector<std::vector<std::uint32_t>>(locks_.size())};
    for (std::uint32_t index = 0; index < locks_.size(); ++index) {
        made.zone_of[locks_[index].door] = index;
    }
    std::vector<cell> waiting;
    const auto spread_to = [&](cell at, std::uint32_t zone) {
        if (is_walkable(land.ground_at(at)) && made.zone_of[at] == no_zone) {
            made.zone_of[at] = zone;
            waiting.push_back(at);
        }
    };
    // A region with no lock in it is left as no zone.
    for (std::uint32_t index = 0; index < locks_.size(); ++index) {
        for (int side = 0; side < 4; ++side) {
            const cell beside = land.next_to(locks_[index].door, side);
            const auto zone = static_cast<std::uint32_t>(made.neighbours.size());
            spread_to(beside, zone);
            if (!waiting.empty()) {
                made.neighbours.emplace_back();
            }
            while (!waiting.empty()) {
                const cell at = waiting.back();
                waiting.pop_back();
                for (const int step : {1, 3, 2, 0}) {
                    spread_to(land.next_to(at, step), zone);
                }
            }
            if (made.zone_of[beside] != no_zone) {
                made.neighbours[index].push_back(made.zone_of[beside]);
                made.neighbours[made.zone_of[beside]].push_back(index);
            }
        }
    }
    return made;
}

bool locks::connected(const terrain& land, tile from, tile to, key_set carried) const {
    if (!any_bars(carried)) {
        return true;
    }
    std::call_once(zones_->made, [&] { zones_->zones = divide(land); });
    const partition& zones = zones_->zones;
    const std::uint32_t start = zones.zone_of[land.cell_of(from)];
    const std::uint32_t goal = zones.zone_of[land.cell_of(to)];
    if (start == goal) {
        return true;
    }
    thread_local std::vector<bool> seen;
    thread_local std::vector<std::uint32_t> waiting;
    seen.assign(zones.neighbours.size(), false);
    seen[start] = true;
    waiting.assign(1, start);
    while (!waiting.empty() && !seen[goal]) {
        const std::uint32_t zone = waiting.back();
        waiting.pop_back();
        for (const std::uint32_t next : zones.neighbours[zone]) {
            if (!seen[next] && (next >= locks_.size() || (locks_[next].key & ~carried) == 0)) {
                seen[next] = true;
                waiting.push_back(next);
            }
        }
    }
    return seen[goal];
}

} // namespace vigil::nav
