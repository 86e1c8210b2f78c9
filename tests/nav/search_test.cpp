#include "game/nav/distance_field.hpp"
#include "game/nav/rays.hpp"
#include "game/nav/route_finder.hpp"
#include "tests/nav/maps.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <utility>

using namespace vigil;
using namespace vigil::nav;
using namespace vigil::tests;

namespace {

bool walks_clear(const grid& map, vec2 from, const std::vector<vec2>& points, float clearance) {
    for (const vec2 point : points) {
        if (!can_walk_straight(map.land(), from, point, clearance)) {
            return false;
        }
        from = point;
    }
    return true;
}

bool meets_crate(const grid& map, vec2 from, const std::vector<vec2>& points) {
    return std::any_of(points.begin(), points.end(),
                       [&](vec2 point) { return crate_in_way(map, std::exchange(from, point), point); });
}

} // namespace

TEST_CASE("paths, fields and floods agree on the optimum, on random maps") {
    path_search paths;
    tile_search flood;
    distance_field field;
    std::vector<tile> corners;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        dice luck(seed);
        const grid map = strewn_grid(luck);
        const tile to = any_tile(luck, map);
        if (!map.land().walkable(to)) {
            CHECK_FALSE(paths.find(map, to, to, corners));
            continue;
        }
        flood.flood(map, to, 1e6F);
        field.restart(map.land(), to);
        field.grow_to(map.land().cell_count());
        for (int query = 0; query < 40; ++query) {
            const tile from = any_tile(luck, map);
            const auto length = paths.find(map, from, to, corners);
            REQUIRE(length.has_value() == flood.cost_to(from).has_value());
            REQUIRE(length.has_value() == field.distance_from(from).has_value());
            if (length) {
                ++found;
                REQUIRE(*length == doctest::Approx(*flood.cost_to(from)).epsilon(1e-5));
                REQUIRE(*length == doctest::Approx(*field.distance_from(from)).epsilon(1e-5));
                REQUIRE((corners.front() == from && corners.back() == to));
                for (std::size_t index = 1; index < corners.size(); ++index) {
                    REQUIRE(can_walk_straight(map.land(), centre_of(corners[index - 1]),
                                              centre_of(corners[index]), 0.49F));
                }
            }
        }
    }
    CHECK(found > 5000);
}

TEST_CASE("a smoothed route keeps clear of walls and is no longer than the path") {
    path_search paths;
    route_finder routes;
    std::vector<tile> corners;
    std::vector<vec2> points;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        dice luck(seed);
        const grid map = strewn_grid(luck);
        const tile from = any_tile(luck, map);
        const tile to = any_tile(luck, map);
        if (const auto length = paths.find(map, from, to, corners)) {
            REQUIRE(routes.find(map, centre_of(from), centre_of(to), points).reaches);
            REQUIRE(points.back() == centre_of(to));
            REQUIRE(walks_clear(map, centre_of(from), points, route_clearance - 0.02F));
            REQUIRE(route_length(centre_of(from), points) <= *length + 1e-3);
        }
    }
}

TEST_CASE("a route across open ground is one straight leg") {
    std::vector<vec2> points;
    route_finder().find(grid_of({"........", "........", "........"}), {0.2F, 0}, {7, 1.7F}, points);
    CHECK(points == std::vector<vec2>{{7, 1.7F}});
}

TEST_CASE("a route to what cannot be reached gets as near as it can") {
    const grid map = grid_of({"....#..", "....=..", "....#.."});
    std::vector<vec2> points;
    for (const vec2 goal : {vec2{6, 1}, vec2{4, 1}, vec2{1e9F, 1}}) {
        CHECK_FALSE(route_finder().find(map, {0, 0}, goal, points).reaches);
        CHECK(points.back() == vec2{3, 1});
    }
    CHECK_FALSE(route_finder().find(grid_of({"##"}), {0, 0}, {1, 0}, points).reaches);
    CHECK(points.empty());
}

TEST_CASE("a route goes round a crate, and through one only when there is no other way") {
    grid map = grid_of({"....#....", "....%....", "....#....", ".........", "....#...."});
    const subgoal_graph* prepared = &map.subgoals();
    route_finder routes;
    std::vector<vec2> points;
    CHECK(routes.find(map, {0, 1}, {8, 1}, points).reaches);
    CHECK_FALSE(meets_crate(map, {0, 1}, points));
    CHECK(walks_clear(map, {0, 1}, points, actor_radius));

    map.place_crate(1, {4, 3});
    CHECK(routes.find(map, {0, 1}, {8, 1}, points).reaches);
    CHECK(meets_crate(map, {0, 1}, points));

    map.place_crate(0, {6.4F, 4});
    routes.find(map, {0, 1}, {8, 1}, points);
    CHECK(points.size() == 1);
    CHECK(&map.subgoals() == prepared);
}

TEST_CASE("a field grown in slices covers the nearest tiles first, and leads to its target") {
    const grid map = grid_of({"..........", "#########.", ".........."});
    distance_field field;
    field.restart(map.land(), {0, 0});
    field.grow_to(5);
    CHECK(field.distance_from({4, 0}) == 4);
    CHECK_FALSE(field.distance_from({5, 0}));
    field.grow_to(100);
    CHECK(field.complete());
    std::vector<tile> path;
    field.descend({0, 2}, 100, path);
    CHECK(path.size() == 21);
    CHECK(path.back() == tile{0, 0});
    field.descend({0, 2}, 3, path);
    CHECK(path.back() == tile{3, 2});
}

TEST_CASE("sound goes round walls and over cover, and a closed door muffles it") {
    grid map = grid_of({"..+.=.", "..####", "..#..."});
    tile_search search;
    search.flood(map, {0, 0}, 20, sound);
    CHECK(search.cost_to({5, 0}) == 5 + sound.closed_door_cost);
    CHECK_FALSE(search.cost_to({3, 2}));

    map.set_door_closed({2, 0}, false);
    search.flood(map, {0, 0}, 4, sound);
    CHECK(search.cost_to({4, 0}) == 4);
    CHECK_FALSE(search.cost_to({5, 0}));

    search.flood(map, {0, 0}, 20, walking);
    CHECK_FALSE(search.cost_to({4, 0}));
}

TEST_CASE("a weighted search goes round danger, within its budget") {
    const grid map = grid_of({".....", ".###.", ".###.", "....."});
    const auto danger = [](tile at) { return at == tile{2, 0} ? 20.0F : 0.0F; };
    tile_search search;
    REQUIRE(search.find(map, {0, 0}, {4, 0}, danger, 100));
    std::vector<tile> path;
    search.trace({4, 0}, path);
    CHECK(path.size() == 11);
    CHECK(path[5] == tile{2, 3});

    CHECK_FALSE(search.find(map, {0, 0}, {4, 0}, danger, 6));
    CHECK(search.reached().size() == 6);
    CHECK_FALSE(search.find(map, {0, 0}, {4, 0}, [](tile at) { return at.x == 2 ? impassable : 0; }, 100));
}
