#include "game/nav/route_finder.hpp"

#include "game/nav/rays.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::nav {
namespace {

constexpr std::size_t detour_budget = 2000;
constexpr float detour_margin = 12;

bool is_good_leg(const grid& map, vec2 from, vec2 to, key_set keys) {
    return can_walk_straight(map.land(), from, to, route_clearance - 0.01F) &&
           !crate_in_way(map, from, to, actor_radius + 0.08F) &&
           !lock_in_way(map, from, to, keys, route_clearance - 0.01F);
}

/// Drops the points that a leg from `from`, or from the last point kept, can pass by.
void pull_straight(const grid& map, vec2 from, std::vector<vec2>& points, float longest_leg, key_set keys) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (index + 1 == points.size() ||
            distance_squared(from, points[index + 1]) > longest_leg * longest_leg ||
            !is_good_leg(map, from, points[index + 1], keys)) {
            from = points[kept++] = points[index];
        }
    }
    points.resize(kept);
}

/// Appends the tiles after the path's last, up to a corner in direct reach of it.
void append_line(std::vector<tile>& path, tile to) {
    const vec2 from = centre_of(path.back());
    const tile leg = to - path.back();
    const int count = std::max(std::abs(leg.x), std::abs(leg.y));
    for (int taken = 1; taken <= count; ++taken) {
        path.push_back(
            tile_of(lerp(from, centre_of(to), static_cast<float>(taken) / static_cast<float>(count))));
    }
}

} // namespace

route_result route_finder::find(const grid& map, vec2 from, vec2 to, std::vector<vec2>& points,
                                float crate_cost, key_set keys) {
    const terrain& land = map.land();
    points.clear();
    const auto start = land.walkable(tile_of(from)) ? tile_of(from) : land.nearest_walkable(from);
    if (!start) {
        return {};
    }
    const bool connected = land.connected(*start, tile_of(to));
    std::size_t work = 1;
    if (!connected) {
        const vec2 nearest = centre_of(*land.nearest_walkable(to, land.region_of(*start)));
        const float ring = std::min(distance(nearest, to), static_cast<float>(land.width() + land.height()));
        work += ring > 0 ? static_cast<std::size_t>(ring * ring / 8) : 0;
        to = nearest;
    }
    paths_.find(map, *start, tile_of(to), corners_);
    const route_result round = go_round_locks(map, to, keys);
    work += paths_.work() + round.work + follow(map, from, corners_, to, points, crate_cost, keys).work;
    return {connected && round.reaches, work};
}

void route_finder::fill_in(std::span<const tile> corners) {
    path_.assign(1, corners.front());
    for (const tile corner : corners) {
        append_line(path_, corner);
    }
}

route_result route_finder::go_round_locks(const grid& map, vec2& to, key_set keys) {
    if (!map.any_lock_bars(keys)) {
        return {true};
    }
    fill_in(corners_);
    const auto is_barred = [&](tile from, tile next) {
        return lock_in_way(map, centre_of(from), centre_of(next), keys);
    };
    const auto last = std::adjacent_find(path_.begin(), path_.end(), is_barred);
    if (last == path_.end()) {
        return {true, path_.size()};
    }
    if (map.connected(path_.front(), path_.back(), keys) &&
        detours_.find(map, path_.front(), path_.back(), {}, map.land().cell_count(), {.keys = keys})) {
        detours_.trace(path_.back(), corners_);
        return {true, 2 * detours_.reached().size()};
    }
    corners_.assign(path_.begin(), last + 1);
    to = centre_of(*last);
    return {false, path_.size()};
}

route_result route_finder::follow(const grid& map, vec2 from, std::span<const tile> path, vec2 to,
                                  std::vector<vec2>& points, float crate_cost, key_set keys) {
    std::size_t work = path.size();
    bool meets_crate = false;
    for (std::size_t index = 1; index < path.size() && !meets_crate; ++index) {
        meets_crate = crate_in_way(map, centre_of(path[index - 1]), centre_of(path[index]));
    }
    if (meets_crate) {
        fill_in(path);
        work += go_round_crates(map, crate_cost, keys);
        path = mended_;
    }
    points.clear();
    for (const tile at : path) {
        points.push_back(centre_of(at));
    }
    // Legs are judged with more room than their very ends need.
    const terrain& land = map.land();
    if (to != points.back()) {
        points.push_back(land.clear_of_walls(to, route_clearance));
    }
    from = land.clear_of_walls(from, route_clearance);
    // One who is pushing a crate must not be sent back to the middle of its tile.
    if (points.size() > 1 && map.crate_fills(land.cell_of(tile_of(points[1]))) &&
        can_walk_straight(land, from, points[1])) {
        points.erase(points.begin());
    }
    pull_straight(map, from, points, usual_longest_leg, keys);
    points.back() = land.clear_of_walls(to, actor_radius + 0.02F);
    return {true, work};
}

std::size_t route_finder::go_round_crates(const grid& map, float crate_cost, key_set keys) {
    const std::size_t last = path_.size() - 1;
    const std::size_t budget = detour_budget + static_cast<std::size_t>(crate_cost * crate_cost);
    // A detour may leave the path well before the crate, and join it well after.
    const auto margin = static_cast<std::size_t>(detour_margin + crate_cost / 2);
    const auto keep = [&](std::size_t begin, std::size_t end) {
        mended_.insert(mended_.end(), path_.data() + begin, path_.data() + end);
    };
    std::size_t work = path_.size();
    std::size_t done = 0;
    mended_.clear();
    for (std::size_t index = 0; index < last; ++index) {
        if (!crate_in_way(map, centre_of(path_[index]), centre_of(path_[index + 1]))) {
            continue;
        }
        const std::size_t leave = index - std::min(index - done, margin);
        std::size_t rejoin = std::min(last, index + margin);
        while (rejoin < last && !map.is_free(path_[rejoin])) {
            ++rejoin;
        }
        if (detours_.find(map, path_[leave], path_[rejoin], {}, budget,
                          {.crate_cost = crate_cost, .keys = keys})) {
            keep(done, leave);
            detours_.trace(path_[rejoin], detour_);
            mended_.insert(mended_.end(), detour_.begin(), detour_.end() - 1);
            done = rejoin;
        }
        work += 2 * detours_.reached().size();
        index = rejoin - 1;
    }
    keep(done, path_.size());
    return work;
}

void smooth_path(const grid& map, std::span<const tile> path, std::vector<vec2>& points, float longest_leg) {
    points.clear();
    if (path.empty()) {
        return;
    }
    for (const tile at : path) {
        points.push_back(centre_of(at));
    }
    pull_straight(map, points.front(), points, longest_leg, every_key);
}

float route_length(vec2 from, std::span<const vec2> points) {
    float total = 0;
    for (const vec2 point : points) {
        total += distance(from, point);
        from = point;
    }
    return total;
}

} // namespace vigil::nav
