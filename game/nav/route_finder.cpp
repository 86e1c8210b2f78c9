#include "game/nav/route_finder.hpp"

#include "game/nav/rays.hpp"

#include <cmath>

namespace vigil::nav {
namespace {

constexpr std::size_t detour_budget = 600;

bool is_good_leg(const grid& map, vec2 from, vec2 to) {
    return can_walk_straight(map.land(), from, to, route_clearance - 0.01F) &&
           !crate_in_way(map, from, to, actor_radius + 0.08F);
}

/// Drops the points that a leg from `from`, or from the last point kept, can pass by.
void pull_straight(const grid& map, vec2 from, std::vector<vec2>& points, float longest_leg) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (index + 1 == points.size() ||
            distance_squared(from, points[index + 1]) > longest_leg * longest_leg ||
            !is_good_leg(map, from, points[index + 1])) {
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

/// A detour may start by going back the way that the path came; that stretch is left out.
void append_without_loop(std::vector<tile>& path, tile at) {
    const auto recent = path.end() - std::min<std::ptrdiff_t>(std::ssize(path), 4);
    path.erase(std::find(recent, path.end(), at), path.end());
    path.push_back(at);
}

} // namespace

route_result route_finder::find(const grid& map, vec2 from, vec2 to, std::vector<vec2>& points,
                                float crate_cost) {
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
    work += paths_.work() + follow(map, from, corners_, to, points, crate_cost).work;
    return {connected, work};
}

route_result route_finder::follow(const grid& map, vec2 from, std::span<const tile> path, vec2 to,
                                  std::vector<vec2>& points, float crate_cost) {
    std::size_t work = path.size();
    bool meets_crate = false;
    for (std::size_t index = 1; index < path.size() && !meets_crate; ++index) {
        meets_crate = crate_in_way(map, centre_of(path[index - 1]), centre_of(path[index]));
    }
    if (meets_crate) {
        path_.assign(1, path.front());
        for (const tile corner : path) {
            append_line(path_, corner);
        }
        work += go_round_crates(map, crate_cost);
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
    pull_straight(map, land.clear_of_walls(from, route_clearance), points, usual_longest_leg);
    points.back() = land.clear_of_walls(to, actor_radius + 0.02F);
    return {true, work};
}

std::size_t route_finder::go_round_crates(const grid& map, float crate_cost) {
    const auto step_is_clear = [&](std::size_t index) {
        return !crate_in_way(map, centre_of(path_[index]), centre_of(path_[index + 1]));
    };
    std::size_t work = path_.size();
    mended_.assign(1, path_.front());
    for (std::size_t index = 0; index + 1 < path_.size();) {
        std::size_t rejoin = index + 1;
        if (!step_is_clear(index)) {
            while (rejoin + 1 < path_.size() && !(map.is_free(path_[rejoin]) && step_is_clear(rejoin))) {
                ++rejoin;
            }
            // The search goes on a little, so that a detour need not come straight back.
            for (int extra = 0; extra < 3 && rejoin + 1 < path_.size() && step_is_clear(rejoin); ++extra) {
                ++rejoin;
            }
            const bool found =
                detours_.find(map, path_[index], path_[rejoin], {},
                              detour_budget + static_cast<std::size_t>(crate_cost * crate_cost),
                              {.crate_cost = crate_cost});
            work += detours_.reached().size();
            if (found) {
                detours_.trace(path_[rejoin], detour_);
                for (const tile at : detour_) {
                    append_without_loop(mended_, at);
                }
                index = rejoin;
                continue;
            }
        }
        while (index < rejoin) {
            append_without_loop(mended_, path_[++index]);
        }
    }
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
    pull_straight(map, points.front(), points, longest_leg);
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
