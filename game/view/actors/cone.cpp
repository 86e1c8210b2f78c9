#include "game/view/actors/cone.hpp"

#include "game/level/angles.hpp"
#include "game/nav/rays.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

struct ray_end {
    vec2 direction;
    float reach;
};

class rim_tracer {
public:
    rim_tracer(const cone& shape, const ray_reach& reach, float tolerance, std::vector<vec2>& rim)
        : shape_(shape), reach_(reach), tolerance_(tolerance), rim_(rim) {}

    ray_end cast(vec2 direction) const { return {direction, reach_(shape_.apex, direction, shape_.range)}; }
    void keep(const ray_end& ray) { rim_.push_back(shape_.apex + ray.direction * ray.reach); }

    /// Adds the corners between two rays, by halving until what lies between them is straight.
    void refine(const ray_end& first, const ray_end& last) {
        const float gap = distance(first.direction, last.direction) * std::max(first.reach, last.reach);
        if (gap <= tolerance_ || std::min(first.reach, last.reach) >= shape_.range) {
            return;
        }
        const ray_end middle = cast(normalized(first.direction + last.direction));
        const float if_straight = 2 * first.reach * last.reach / (first.reach + last.reach) *
                                  dot(first.direction, middle.direction);
        if (std::abs(middle.reach - if_straight) > tolerance_ / 2) {
            refine(first, middle);
            keep(middle);
            refine(middle, last);
        }
    }

private:
    const cone& shape_;
    const ray_reach& reach_;
    float tolerance_;
    std::vector<vec2>& rim_;
};

} // namespace

cone sight_cone(vec2 eye, float facing, const level::stats& stats) {
    return {eye, facing, to_radians(stats.fov), stats.sight_range, stats.sight_range * stats.shadow_sight};
}

ray_reach reach_in(const nav::grid& map) {
    return [&map](vec2 from, vec2 direction, float range) {
        const auto hit = nav::cast_ray(map, from, from + direction * range);
        return hit ? hit->share * range : range;
    };
}

void trace_cone(const cone& shape, const ray_reach& reach, float tolerance, std::vector<vec2>& rim) {
    rim.clear();
    // Rays are close enough that no tile fits between two of them.
    const float spacing = std::clamp(tolerance * 20, 0.45F, 0.9F);
    const int gaps = static_cast<int>(std::clamp(shape.spread * shape.range / spacing, 6.F, 240.F));
    const vec2 turn = direction_of(shape.spread / static_cast<float>(gaps));
    rim_tracer tracer(shape, reach, std::max(tolerance, shape.range * 1e-4F), rim);
    ray_end previous = tracer.cast(direction_of(shape.facing - shape.spread / 2));
    tracer.keep(previous);
    for (int index = 0; index < gaps; ++index) {
        const ray_end next = tracer.cast(turned_by(previous.direction, turn));
        tracer.refine(previous, next);
        tracer.keep(next);
        previous = next;
    }
}

void draw_cone(canvas& onto, const cone& shape, std::span<const vec2> rim, colour paint, float edge) {
    if (rim.size() < 2 || shape.range <= 0) {
        return;
    }
    const vec2 ahead = direction_of(shape.facing);
    const float side = std::cos(shape.spread / 2);
    const auto spoke = [&](vec2 end) {
        const float away = distance(shape.apex, end);
        const float central = (dot(normalized(end - shape.apex), ahead) - side) / std::max(1 - side, 1e-4F);
        const colour near = faded(paint, 0.5F + 0.5F * std::clamp(central * 1.6F, 0.F, 1.F));
        return std::pair{near, painted_point{end, faded(near, 1 - 0.55F * away / shape.range)}};
    };
    const auto inner = [&](vec2 end) {
        const float away = std::min(distance(shape.apex, end), shape.inner_range);
        return painted_point{shape.apex + normalized(end - shape.apex) * away,
                             faded(paint, 0.3F * away / std::max(shape.inner_range, 1e-4F))};
    };
    auto previous = spoke(rim.front());
    for (const vec2 end : rim.subspan(1)) {
        const auto next = spoke(end);
        onto.triangle({shape.apex, mix(previous.first, next.first, 0.5F)}, previous.second, next.second);
        onto.triangle({shape.apex, faded(paint, 0)}, inner(previous.second.at), inner(end));
        previous = next;
    }
    // The outline shows exactly where sight ends. A dark line under it keeps it visible on a bright floor.
    const colour line{paint.red, paint.green, paint.blue};
    for (const auto& [pixels, shade] :
         {std::pair{3.6F, faded(palette::ink, 0.3F * edge)}, {1.6F, faded(line, edge)}}) {
        onto.polyline(rim, pixels * onto.pixel(), shade);
        for (const vec2 end : {rim.front(), rim.back()}) {
            if (shape.spread < 1.99F * pi) {
                onto.line(shape.apex, end, pixels * onto.pixel(), shade);
            }
        }
    }
}

} // namespace vigil::view
