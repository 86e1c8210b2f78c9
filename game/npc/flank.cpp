#include "game/npc/flank.hpp"

#include "game/nav/rays.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::npc {
namespace {

using polyline = std::vector<vec2>;

// Costs are in tiles of detour that are worth making to avoid one tile.
constexpr float pressed_cost = 10;
constexpr float flanked_cost = 1.5F;
constexpr float exposed_cost = 1.5F;
constexpr float frontal_cost = 10;

/// A tile this near another's route is on it.
constexpr float route_width = 1.6F;
/// Within this of the target all routes meet, and what counts is the side that they come from.
constexpr float close_quarters = 2;
/// A flanker keeps this far off until it is round the side.
constexpr float berth = 4.2F;
constexpr float exposed_range = 12;
/// The cosines of the angles from the front at which it may close in, and at which it counts as a flank.
constexpr float closing_cosine = -0.35F;
constexpr float flanking_cosine = 0.5F;
/// How far a flank must stray from the flanker's direct way.
constexpr float least_departure = 2;
constexpr float longest_detour = 40;
constexpr std::size_t tile_budget = 2500;

float distance_to_line(vec2 point, const polyline& line) {
    float nearest = distance_squared(point, line.front());
    for (std::size_t index = 1; index < line.size(); ++index) {
        const vec2 leg = line[index] - line[index - 1];
        const float along = dot(point - line[index - 1], leg) / std::max(length_squared(leg), 1e-6F);
        nearest =
            std::min(nearest, distance_squared(point, line[index - 1] + leg * std::clamp(along, 0.0F, 1.0F)));
    }
    return std::sqrt(nearest);
}

/// From the end of a line towards the point on it that is `close_quarters` back.
vec2 side_of_arrival(const polyline& line) {
    float left = close_quarters;
    for (std::size_t index = line.size() - 1; index > 0; --index) {
        const float leg = distance(line[index], line[index - 1]);
        if (leg >= left) {
            return normalized(lerp(line[index], line[index - 1], left / leg) - line.back());
        }
        left -= leg;
    }
    return normalized(line.front() - line.back());
}

/// Empty when there is no way.
polyline direct_route(const scene& at, actor_id who, vec2 target) {
    polyline points;
    if (!at.scratch.routes.find(at.grid(), at.position_of(who), target, points).reaches) {
        return {};
    }
    points.insert(points.begin(), at.position_of(who));
    return points;
}

flank_side side_taken(const polyline& route) {
    const vec2 ahead = route.back() - route.front();
    float area = 0;
    for (std::size_t index = 1; index < route.size(); ++index) {
        area += cross(ahead, route[index] - route.front()) * distance(route[index], route[index - 1]);
    }
    return area > 0 ? flank_side::right : flank_side::left;
}

} // namespace

std::optional<flank_route> plan_flank(const scene& at, actor_id who, std::span<const actor_id> pressers) {
    const vec2 target = at.npcs[who].lead.at;
    const polyline direct = direct_route(at, who, target);
    std::vector<polyline> pressed;
    for (const actor_id presser : pressers) {
        if (polyline route = direct_route(at, presser, target); !route.empty()) {
            pressed.push_back(std::move(route));
        }
    }
    if (direct.empty() || pressed.empty()) {
        return std::nullopt;
    }
    const vec2 front = side_of_arrival(pressed.front());
    if (dot(side_of_arrival(direct), front) < closing_cosine) {
        return std::nullopt;
    }

    const std::vector<flank_route>& flanks = at.npcs.squad_of(who).flanks;
    const auto danger = [&](nav::tile tile) {
        const vec2 point = nav::centre_of(tile);
        const float apart = distance(point, target);
        const bool exposed = apart < exposed_range && nav::line_of_sight(at.grid(), target, point);
        float cost = exposed ? exposed_cost : 0;
        if (exposed && apart < berth && dot(point - target, front) > closing_cosine * apart) {
            cost += frontal_cost;
        }
        if (apart > close_quarters) {
            const auto runs_by = [&](const polyline& line) {
                return distance_to_line(point, line) < route_width;
            };
            cost += std::any_of(pressed.begin(), pressed.end(), runs_by) ? pressed_cost : 0;
            for (const flank_route& other : flanks) {
                cost += runs_by(other.points) ? flanked_cost : 0;
            }
        }
        return cost;
    };
    if (!at.scratch.tiles.find(at.grid(), nav::tile_of(direct.front()), nav::tile_of(target), danger,
                               tile_budget)) {
        return std::nullopt;
    }
    std::vector<nav::tile> path;
    at.scratch.tiles.trace(nav::tile_of(target), path);
    polyline route;
    nav::smooth_path(at.grid(), path, route, 3);
    route.insert(route.begin(), direct.front());

    const bool departs = std::any_of(route.begin(), route.end(), [&](vec2 point) {
        return distance_to_line(point, direct) >= least_departure;
    });
    const float detour = nav::route_length(route.front(), route) - nav::route_length(direct.front(), direct);
    if (!departs || detour > longest_detour || dot(side_of_arrival(route), front) > flanking_cosine) {
        return std::nullopt;
    }
    const flank_side side = side_taken(route);
    return flank_route{who, std::move(route), side};
}

} // namespace vigil::npc
