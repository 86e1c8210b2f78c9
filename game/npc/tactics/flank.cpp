#include "game/npc/tactics/flank.hpp"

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
/// It never passes this near on a side that a presser takes: it would only be joining the fight there.
constexpr float fighting_range = 3.3F;
/// This near, a tile is on no side in particular: a door at the target's elbow opens onto it.
constexpr float next_tile = 1.1F;
constexpr float exposed_range = 12;
/// The cosines of the angles from the front at which it may close in, and at which it counts as a flank.
constexpr float closing_cosine = -0.35F;
constexpr float flanking_cosine = 0.5F;
constexpr float queueing_cosine = 0.85F;
/// How far a flank must stray from the flanker's direct way.
constexpr float least_departure = 2;
/// A step round a pillar is not worth leaving a fight for.
constexpr float shortest_way_round = 10;
constexpr float longest_detour = 60;
/// A further flank is at most this many times as long as the first.
constexpr float longest_second_flank = 1.6F;
/// When the cheapest route is no flank, or comes in ahead of this cosine, it tries again with the costs this
/// many times as high.
constexpr float side_cosine = 0.1F;
constexpr float second_try_caution = 5;
/// The detour that is worth making to turn a poor flank into a good one.
constexpr float longest_refinement = 35;
constexpr std::size_t tile_budget = 5000;
/// Finding the pressers' routes is about as much work as searching this many tiles.
constexpr int tiles_per_attempt = 100;

bool passes_within(const polyline& line, vec2 point, float range) {
    for (std::size_t index = 1; index < line.size(); ++index) {
        const vec2 leg = line[index] - line[index - 1];
        const vec2 offset = point - line[index - 1];
        // This rules out nearly every leg, with no division.
        if (length_squared(offset - leg / 2) > length_squared(leg) / 2 + 2 * range * range) {
            continue;
        }
        const float along = dot(offset, leg) / std::max(length_squared(leg), 1e-6F);
        if (distance_squared(offset, leg * std::clamp(along, 0.0F, 1.0F)) < range * range) {
            return true;
        }
    }
    return false;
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
    if (!at.scratch.routes
             .find(at.grid(), at.position_of(who), target, points, nav::usual_crate_cost,
                   at.current()[who].keys)
             .reaches) {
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

/// What each tile costs a flanker, beyond the length walked.
class battlefield {
public:
    battlefield(const scene& at, actor_id who, std::span<const actor_id> pressers)
        : map_(at.grid()), start_(at.position_of(who)), target_(at.npcs[who].lead.at),
          barred_range_(std::min(fighting_range, distance(start_, target_) - 0.6F)) {
        for (const flank_route& other : at.npcs.squad_of(who).flanks) {
            if (at.npcs[other.who].lead.who == at.npcs[who].lead.who) {
                flanks_.push_back(&other);
            }
        }
        for (const actor_id presser : pressers) {
            if (polyline route = direct_route(at, presser, target_); !route.empty()) {
                fronts_.push_back(side_of_arrival(route));
                pressed_.push_back(std::move(route));
            }
        }
    }

    /// The routes of those who already flank this target.
    const std::vector<const flank_route*>& flanks() const { return flanks_; }
    bool has_front() const { return !fronts_.empty(); }

    /// The cosine of the angle from a side of the target to the nearest side that a presser takes.
    float frontality(vec2 side) const {
        float most = -1;
        for (const vec2 front : fronts_) {
            most = std::max(most, dot(side, front));
        }
        return most;
    }

    bool is_exposed(vec2 point) const {
        return distance(point, target_) < exposed_range && nav::line_of_sight(map_, target_, point);
    }

    float cost_of(nav::tile tile) const {
        if (tile == nav::tile_of(start_)) {
            return 0;
        }
        const vec2 point = nav::centre_of(tile);
        const float apart = distance(point, target_);
        float cost = 0;
        if (is_exposed(point)) {
            const float cosine = apart < berth ? frontality(normalized(point - target_)) : -1;
            if (apart > next_tile && apart < barred_range_ && cosine > flanking_cosine) {
                return nav::impassable;
            }
            cost += exposed_cost + (cosine > closing_cosine ? frontal_cost : 0);
        }
        if (apart > close_quarters && distance(point, start_) > close_quarters) {
            const auto runs_by = [&](const polyline& line) {
                return passes_within(line, point, route_width);
            };
            cost += std::any_of(pressed_.begin(), pressed_.end(), runs_by) ? pressed_cost : 0;
            for (const flank_route* other : flanks_) {
                cost += runs_by(other->points) ? flanked_cost : 0;
            }
        }
        return cost;
    }

private:
    const nav::grid& map_;
    std::vector<const flank_route*> flanks_;
    vec2 start_;
    vec2 target_;
    float barred_range_;
    std::vector<polyline> pressed_;
    /// The sides of the target that the pressers come from.
    std::vector<vec2> fronts_;
};

/// Empty when there is none within the budget.
polyline cheapest_route(const scene& at, const battlefield& field, vec2 from, vec2 target, float caution) {
    nav::tile_search& search = at.scratch.tiles;
    // The dear and the barred tiles are round the target. A search from there meets them first, where one
    // towards them would try the whole map for a way to avoid them.
    const bool found = search.find(
        at.grid(), nav::tile_of(target), nav::tile_of(from),
        [&](nav::tile tile) { return caution * field.cost_of(tile); }, tile_budget);
    at.scratch.budget.flank_tiles -= static_cast<int>(search.reached().size());
    polyline route;
    if (found) {
        std::vector<nav::tile> path;
        search.trace(nav::tile_of(from), path);
        std::reverse(path.begin(), path.end());
        nav::smooth_path(at.grid(), path, route, 3);
        route.insert(route.begin(), from);
    }
    return route;
}

float length_of(const polyline& line) {
    return nav::route_length(line.front(), line);
}

} // namespace

std::optional<flank_route> plan_flank(const scene& at, actor_id who, std::span<const actor_id> pressers) {
    if (at.current().stats_of(who).chase_speed <= 0) {
        return std::nullopt;
    }
    const vec2 place = at.position_of(who);
    const vec2 target = at.npcs[who].lead.at;
    const polyline direct = direct_route(at, who, target);
    at.scratch.budget.flank_tiles -= tiles_per_attempt;
    const battlefield field{at, who, pressers};
    if (direct.empty() || !field.has_front() || field.frontality(side_of_arrival(direct)) < closing_cosine) {
        return std::nullopt;
    }
    // One who is in the fight already leaves it only if he is queueing behind the others.
    const bool engaged = length_of(direct) < fighting_range;
    if (engaged && field.frontality(side_of_arrival(direct)) < queueing_cosine) {
        return std::nullopt;
    }
    const std::vector<const flank_route*>& flanks = field.flanks();
    const auto departs = [&](vec2 point) {
        return !passes_within(direct, point, least_departure) && !(engaged && field.is_exposed(point));
    };
    polyline best;
    for (const float caution : {1.0F, second_try_caution}) {
        polyline route = cheapest_route(at, field, place, target, caution);
        if (route.size() < 2 ||
            length_of(route) > length_of(direct) + (best.empty() ? longest_detour : longest_refinement) ||
            (!flanks.empty() &&
             length_of(route) > longest_second_flank * length_of(flanks.front()->points))) {
            break;
        }
        if (std::any_of(route.begin(), route.end(), departs) &&
            (!engaged || length_of(route) >= shortest_way_round)) {
            best = std::move(route);
            if (field.frontality(side_of_arrival(best)) < side_cosine) {
                break;
            }
        }
    }
    if (best.empty()) {
        return std::nullopt;
    }
    const flank_side side = side_taken(best);
    return flank_route{who, std::move(best), side};
}

} // namespace vigil::npc
