#include "game/npc/tactics/position_query.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/senses/sight.hpp"
#include "game/npc/tactics/line_of_fire.hpp"
#include "game/world/hasher.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::npc {
namespace {

constexpr float longest_radius = 24;
constexpr int sample_size = 6;
constexpr float sample_radius = 7;
constexpr std::size_t most_allies = 12;
constexpr std::size_t scores_kept = 16;
/// Further than this from an ally is as good as any distance.
constexpr float ample_space = 6;
constexpr tick spot_lifetime = world::to_ticks(6);
constexpr float shot_clearance = 0.6F;
/// An ally this near the target is in the thick of it, and will not stay put.
constexpr float melee_range = 2.5F;
/// It may stop this far from the place that it chose.
constexpr float standing_error = 0.5F;
/// A place behind a crate counts as this many tiles further off.
constexpr float crate_detour = 3;
/// The share of `min_range` that it keeps from the target on the way.
constexpr float passing_share = 0.6F;

/// From 0 to 1.
float chance_of(std::uint64_t seed, int first, int second) {
    return static_cast<float>(world::hasher{}.add(seed, first, second, seed).value() >> 40U) / (1U << 24U);
}

class scorer {
public:
    scorer(const scene& at, actor_id who, const position_query& query)
        : at_(at), query_(query), who_(who), place_(at.position_of(who)), search_(at.npcs.search_of(who)),
          radius_(std::clamp(query.radius, 1.0F, longest_radius)), front_(place_) {}

    float radius() const { return radius_; }

    /// Call it after flooding the area. One who is shut off from it does not count, since where he goes
    /// would tell of things that the asker has not sensed.
    void find_allies() {
        const auto in_area = [&](vec2 point) {
            return at_.scratch.tiles.cost_to(nav::tile_of(point)).has_value();
        };
        const float range = std::max(
            radius_ + ample_space, query_.needs_clear_shot ? 2 * at_.current().stats_of(who_).shot_range : 0);
        at_.for_each_ally_within(who_, query_.around, range, [&](actor_id ally) {
            const vec2 place = at_.position_of(ally);
            if (in_area(place) || nav::line_of_sight(at_.grid(), place_, place)) {
                allies_.push_back(ally);
            }
            return allies_.size() == 4 * most_allies;
        });
        const auto kept =
            allies_.begin() + static_cast<std::ptrdiff_t>(std::min(most_allies, allies_.size()));
        const auto rank = [&](actor_id ally) {
            return std::pair{distance_squared(at_.position_of(ally), query_.around), ally};
        };
        std::partial_sort(allies_.begin(), kept, allies_.end(),
                          [&](actor_id a, actor_id b) { return rank(a) < rank(b); });
        allies_.erase(kept, allies_.end());
        for (const actor_id ally : allies_) {
            const mind& theirs = at_.npcs[ally];
            const vec2 place = at_.position_of(ally);
            taken_.push_back(at_.now() - theirs.spot_chosen < spot_lifetime ? theirs.spot : place);
            if (front_ == place_ ||
                distance_squared(place, query_.target) < distance_squared(front_, query_.target)) {
                front_ = place;
            }
        }
    }

    /// Nothing for a tile that does not qualify.
    std::optional<float> score(nav::tile tile, float walk) const {
        const vec2 point = nav::centre_of(tile);
        const float apart = distance(point, query_.target);
        if (apart < query_.min_range || apart > query_.max_range || is_past_target(point) ||
            at_.grid().land().ground_at(tile) == nav::ground::door || !at_.grid().is_free(tile)) {
            return std::nullopt;
        }
        float total = 0;
        if (query_.needs_cover || query_.needs_hiding || query_.needs_clear_shot ||
            query_.needs_line_of_fire || query_.cover != 0 || query_.line_of_fire != 0) {
            const bool in_sight = nav::line_of_sight(at_.grid(), query_.target, point);
            const float cover = !in_sight ? 0.8F : behind_low_cover(at_.grid(), query_.target, point) ? 1 : 0;
            const bool can_fire = in_sight && !ally_in_way(point);
            if ((query_.needs_cover && cover == 0) || (query_.needs_hiding && in_sight) ||
                ((query_.needs_line_of_fire || query_.needs_clear_shot) && !can_fire)) {
                return std::nullopt;
            }
            total += query_.cover * cover + (can_fire ? query_.line_of_fire : 0);
        }
        total += query_.range * (1 - std::min(1.0F, std::abs(apart - query_.best_range) / radius_));
        total += query_.away *
                 std::clamp(0.5F + (apart - distance(place_, query_.target)) / (2 * radius_), 0.0F, 1.0F);
        total += query_.nearby * (1 - std::min(1.0F, walk / radius_));
        total += query_.spacing * space_at(point);
        if (query_.fan_out != 0) {
            total += query_.fan_out * divergence_at(point);
        }
        if (query_.flank != 0) {
            total += query_.flank *
                     (1 - dot(normalized(point - query_.target), normalized(front_ - query_.target))) / 2;
        }
        if (search_ && query_.heat != 0) {
            // Chance thins out fast as it spreads; the root keeps the further places worth a look.
            total += query_.heat * std::sqrt(std::sqrt(search_->heat_at(tile)));
        }
        if (query_.needs_exit || query_.exits != 0) {
            const float quality = exit_quality(tile);
            if (query_.needs_exit && quality == 0) {
                return std::nullopt;
            }
            total += query_.exits * quality;
        }
        return total + query_.random * chance_of(query_.seed, tile.x, tile.y);
    }

private:
    /// Whether the straight way to a point brushes by the target.
    bool is_past_target(vec2 point) const {
        const vec2 way = point - place_;
        const vec2 offset = query_.target - place_;
        const float berth = passing_share * query_.min_range;
        const float aside = cross(way, offset);
        return dot(offset, way) > 0 && dot(offset, way) < length_squared(way) &&
               aside * aside < berth * berth * length_squared(way) &&
               nav::line_of_sight(at_.grid(), place_, query_.target, nav::blockers::low_cover);
    }

    bool ally_in_way(vec2 point) const {
        const vec2 aim = normalized(query_.target - point);
        for (std::size_t index = 0; index < allies_.size(); ++index) {
            const vec2 offset = at_.position_of(allies_[index]) - point;
            if ((dot(offset, aim) > 0 && dot(offset, aim) < distance(point, query_.target) &&
                 std::abs(cross(aim, offset)) < shot_clearance) ||
                (query_.needs_clear_shot && distance(taken_[index], query_.target) > melee_range &&
                 could_hit(at_, who_, point, query_.target, allies_[index], taken_[index], standing_error))) {
                return true;
            }
        }
        return false;
    }

    /// 1 for a quarter turn or more, as seen from the target, from every place that is taken.
    float divergence_at(vec2 point) const {
        float closest = 0;
        for (const vec2 other : taken_) {
            closest =
                std::max(closest, dot(normalized(point - query_.target), normalized(other - query_.target)));
        }
        return 1 - closest;
    }

    float space_at(vec2 point) const {
        float nearest = ample_space * ample_space;
        for (const vec2 other : taken_) {
            nearest = std::min(nearest, distance_squared(point, other));
        }
        return std::sqrt(nearest) / ample_space;
    }

    bool is_gap(nav::tile tile) const {
        const auto open = [&](int x, int y) { return at_.grid().land().walkable(tile + nav::tile{x, y}); };
        return open(0, 0) && open(1, 0) == open(-1, 0) && open(0, 1) == open(0, -1) &&
               open(1, 0) != open(0, 1);
    }

    /// Beside a way out, not in it, so that allies can still pass.
    float exit_quality(nav::tile tile) const {
        float best = 0;
        for (const nav::tile step : std::span{nav::steps}.first(4)) {
            const nav::tile next = tile + step;
            const level::tile kind = at_.tiles.at({next.x, next.y});
            const float quality = kind == level::tile::exit   ? 1
                                  : kind == level::tile::door ? 0.8F
                                  : is_gap(next)              ? 0.7F
                                                              : 0;
            best = std::max(best, quality);
        }
        return is_gap(tile) ? best / 2 : best;
    }

    const scene& at_;
    const position_query& query_;
    actor_id who_;
    vec2 place_;
    const search_map* search_;
    float radius_;
    /// Where the target is being faced from.
    vec2 front_;
    std::vector<actor_id> allies_;
    std::vector<vec2> taken_;
};

bool scores_lower(const scored_position& a, const scored_position& b) {
    return a.score < b.score;
}

void keep_scores(const scene& at, actor_id who, std::vector<scored_position> candidates,
                 scored_position best) {
    const float worst = std::min_element(candidates.begin(), candidates.end(), scores_lower)->score;
    for (scored_position& each : candidates) {
        each.score = best.score > worst ? (each.score - worst) / (best.score - worst) : 1;
    }
    std::vector<position_scores>& kept = at.npcs.scores;
    std::erase_if(kept, [&](const position_scores& each) { return each.who == who; });
    if (kept.size() == scores_kept) {
        kept.erase(kept.begin());
    }
    kept.push_back({who, at.now(), std::move(candidates), best.at});
}

std::optional<vec2> best_of_all(const scene& at, actor_id who, const position_query& query) {
    scorer judge{at, who, query};
    const vec2 place = at.position_of(who);
    const nav::terrain& land = at.grid().land();
    const auto start = land.nearest_walkable(query.around, land.region_of(nav::tile_of(place)));
    if (!start) {
        return std::nullopt;
    }
    const auto reached = at.scratch.tiles.flood(at.grid(), *start, judge.radius(),
                                                {.crate_cost = crate_detour, .keys = at.current()[who].keys});
    judge.find_allies();
    at.scratch.budget.query_tiles -= static_cast<int>(reached.size() + at.npcs.minds.size() / 100);
    std::vector<scored_position> candidates;
    for (const nav::reached_tile& each : reached) {
        const vec2 point = nav::centre_of(each.at);
        if (const auto score =
                judge.score(each.at, query.around == place ? each.cost : distance(place, point))) {
            candidates.push_back({point, *score});
        }
    }
    if (candidates.empty()) {
        return std::nullopt;
    }
    const scored_position best = *std::max_element(candidates.begin(), candidates.end(), scores_lower);
    keep_scores(at, who, std::move(candidates), best);
    return best.at;
}

std::optional<vec2> best_of_sample(const scene& at, actor_id who, const position_query& query) {
    --at.scratch.budget.quick_queries;
    const scorer judge{at, who, query};
    const float radius = std::min(judge.radius(), sample_radius);
    std::optional<scored_position> best;
    for (int draw = 0; draw < sample_size; ++draw) {
        const vec2 offset{2 * chance_of(query.seed, draw, -1) - 1, 2 * chance_of(query.seed, -1, draw) - 1};
        const nav::tile tile = nav::tile_of(query.around + offset * (radius * 0.7F));
        const vec2 point = nav::centre_of(tile);
        if (!at.grid().is_free(tile) ||
            !nav::line_of_sight(at.grid(), query.around, point, nav::blockers::low_cover)) {
            continue;
        }
        const auto score = judge.score(tile, distance(at.position_of(who), point));
        if (score && (!best || *score > best->score)) {
            best = {point, *score};
        }
    }
    return best ? std::optional{best->at} : std::nullopt;
}

} // namespace

bool can_find_position(const scene& at) {
    return at.scratch.budget.query_tiles > 0 || at.scratch.budget.quick_queries > 0;
}

position_answer find_position(const scene& at, actor_id who, const position_query& query) {
    const bool thorough = at.scratch.budget.query_tiles > 0;
    if (!can_find_position(at)) {
        return {position_answer::kind::busy};
    }
    const auto best = thorough ? best_of_all(at, who, query) : best_of_sample(at, who, query);
    if (!best) {
        // A sample proves nothing: there may yet be such a place.
        return {thorough ? position_answer::kind::nowhere : position_answer::kind::busy};
    }
    at.npcs[who].spot = *best;
    at.npcs[who].spot_chosen = at.now();
    return {position_answer::kind::found, *best};
}

} // namespace vigil::npc
