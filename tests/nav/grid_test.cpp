#include "game/nav/rays.hpp"
#include "game/nav/spatial_index.hpp"
#include "tests/nav/maps.hpp"

#include <doctest/doctest.h>

#include <limits>

using namespace vigil;
using namespace vigil::nav;
using namespace vigil::tests;

TEST_CASE("doors and crates do not divide regions, but cover and corners do") {
    const grid map = grid_of({".+%.=.#", "######."});
    CHECK(map.land().connected({0, 0}, {3, 0}));
    CHECK_FALSE(map.land().connected({3, 0}, {5, 0}));
    CHECK_FALSE(map.land().connected({5, 0}, {6, 1}));
    CHECK_FALSE(map.land().connected({0, 1}, {0, 1}));
}

TEST_CASE("all the floor of a random map is one region") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const random_map made = make_random_map({.seed = seed});
        const grid map = grid_of({made.rows.begin(), made.rows.end()});
        for (cell at = 0; at < map.land().cell_count(); ++at) {
            REQUIRE(map.land().region_of(map.land().tile_at(at)) <= 1);
        }
    }
}

TEST_CASE("a copy of a grid keeps its own doors and crates") {
    const grid before = grid_of({".+.%.."});
    grid after = before;
    after.set_door_closed({1, 0}, false);
    after.place_crate(0, {5, 0});
    CHECK(before.door_closed(tile{1, 0}));
    CHECK_FALSE(before.is_free({3, 0}));
    CHECK(line_of_sight(after, {0, 0}, {4, 0}));
    CHECK(after.is_free({3, 0}));
}

TEST_CASE("a ray stops at the first thing of the kinds asked for") {
    const grid map = grid_of({".=.%.+.#"});
    const auto stop = [&](blockers kinds) { return *cast_ray(map, {0, 0}, {20, 0}, kinds); };
    CHECK(stop(blocks_sight | blockers::low_cover).point.x == doctest::Approx(0.5));
    CHECK(stop(blocks_sight).point.x == doctest::Approx(3 - crate_half_size));
    CHECK(stop(blocks_sight).kind == blockers::crates);
    CHECK(stop(blockers::closed_doors).at == tile{5, 0});
    CHECK(stop(blockers::walls).point.x == doctest::Approx(6.5));
    CHECK(line_of_sight(map, {2, 0.45F}, {4, 0.45F}));
}

TEST_CASE("nothing is seen through a corner, or off the map") {
    const grid map = grid_of({".#", "#."});
    CHECK_FALSE(line_of_sight(map, {0, 0}, {1, 1}));
    CHECK_FALSE(line_of_sight(map, {1, 1}, {0, 0}));
    CHECK_FALSE(line_of_sight(map, {-5, 0}, {0, 0}));
    CHECK_FALSE(line_of_sight(map, {0, 0}, {-1e30F, 0}));
    CHECK_FALSE(line_of_sight(map, {1, 1}, {std::numeric_limits<float>::quiet_NaN(), 1}));
}

TEST_CASE("rays and walks agree with small steps along them") {
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        dice luck(seed);
        const grid map = strewn_grid(luck);
        const vec2 from =
            centre_of(any_tile(luck, map)) + vec2{luck.between(-0.5F, 0.5F), luck.between(-0.5F, 0.5F)};
        const vec2 to = from + vec2{luck.between(-4, 4), luck.between(-4, 4)};
        const auto touches_wall = [&](float reach) {
            for (int step = 0; step <= 300; ++step) {
                const vec2 point = lerp(from, to, static_cast<float>(step) / 300);
                for (const vec2 corner : {vec2{1, 1}, vec2{1, -1}, vec2{-1, 1}, vec2{-1, -1}}) {
                    if (!map.land().walkable(tile_of(point + corner * reach))) {
                        return true;
                    }
                }
            }
            return false;
        };
        REQUIRE((line_of_sight(map, from, to) ? !touches_wall(0) : touches_wall(0.02F)));
        REQUIRE(
            (can_walk_straight(map.land(), from, to, 0.3F) ? !touches_wall(0.299F) : touches_wall(0.32F)));
    }
}

TEST_CASE("the spatial index finds exactly the points in range") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        dice luck(seed);
        const float side = luck.between(1, 300);
        std::vector<spatial_index::entry> points(luck.roll(0, 200));
        for (std::uint32_t id = 0; id < points.size(); ++id) {
            points[id] = {{luck.between(0, side), luck.between(0, side)}, id};
        }
        spatial_index index;
        index.rebuild(points);
        const vec2 centre{luck.between(-5, side), luck.between(-5, side)};
        const float radius = luck.between(0, side / 2);
        std::vector<int> visits(points.size());
        index.for_each_within(centre, radius, [&](const auto& point) { ++visits[point.id]; });
        for (const auto& point : points) {
            REQUIRE(visits[point.id] == (distance_squared(point.at, centre) <= radius * radius ? 1 : 0));
        }
    }
}
