#include "game/level/load.hpp"
#include "game/view/actors/cone.hpp"

#include "game/level/angles.hpp"
#include "game/level/definition.hpp"
#include "game/nav/rays.hpp"
#include "game/view/draw/variation.hpp"
#include "game/world/world.hpp"
#include "tests/support/map_from_rows.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::view;

namespace {

bool fan_covers(vec2 apex, const std::vector<vec2>& rim, vec2 point) {
    for (std::size_t index = 1; index < rim.size(); ++index) {
        const vec2 first = rim[index - 1];
        const vec2 second = rim[index];
        if (cross(first - apex, point - apex) >= 0 && cross(second - first, point - first) >= 0 &&
            cross(apex - second, point - second) >= 0) {
            return true;
        }
    }
    return false;
}

} // namespace

TEST_CASE("a cone covers the floor that its owner can see, and no other") {
    const level::definition room{.map = tests::map_from_rows({
                                     "###############",
                                     "#.............#",
                                     "#...#....%....#",
                                     "#.......=.....#",
                                     "#.....#...##+##",
                                     "#..%......#...#",
                                     "###############",
                                 })};
    const world::state stage = world::empty_state(level::level_of(room.map), 1);
    int seen = 0;
    int wrong = 0;
    std::vector<vec2> rim;
    for (int trial = 0; trial < 60; ++trial) {
        const cone shape{{1 + 6 * scatter(trial), 3}, 2 * pi * scatter(trial, 1), to_radians(100), 9};
        trace_cone(shape, reach_in(stage.grid), 0.02F, rim);
        for (int sample = 0; sample < 400; ++sample) {
            const vec2 point{15 * scatter(trial, sample, 2) - 0.5F, 7 * scatter(trial, sample, 3) - 0.5F};
            const bool visible =
                distance(point, shape.apex) < shape.range &&
                std::abs(turn_between(shape.facing, angle_of(point - shape.apex))) < shape.spread / 2 &&
                nav::line_of_sight(stage.grid, shape.apex, point);
            seen += visible ? 1 : 0;
            wrong += visible == fan_covers(shape.apex, rim, point) ? 0 : 1;
        }
    }
    CHECK(seen > 1000);
    // Only points within the tolerance of an edge may differ.
    CHECK(wrong * 200 < seen);
}
