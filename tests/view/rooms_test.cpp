#include "game/view/terrain/rooms.hpp"

#include "game/view/draw/variation.hpp"
#include "tests/support/map_from_rows.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::view;

TEST_CASE("a room's floor suits what it holds, and stops at its doorways") {
    const auto map =
        tests::map_from_rows({"###################", "#.....#.....#.....#", "#..$..+..%.....=..#",
                              "#.....#.....#.....#", "###################"});
    room_survey rooms;
    rooms.survey(map, bounds_of(map));
    CHECK(rooms.floor_at({1, 1}) == material::marble);
    CHECK(rooms.floor_at({7, 3}) == material::planks);
    CHECK(rooms.floor_at({12, 2}) == material::flagstones);
    CHECK(rooms.floor_at({17, 1}) == material::cobbles);
}

TEST_CASE("the gap between two thick blocks has the floor of the room round them") {
    const auto map = tests::map_from_rows(
        {"###############", "#%............#", "#.............#", "#.............#", "#.............#",
         "#.....###.....#", "#.............#", "#.............#", "#.....###.....#", "#.............#",
         "#.............#", "#.............#", "#.............#", "###############"});
    room_survey rooms;
    rooms.survey(map, bounds_of(map));
    for (const int x : {6, 7, 8}) {
        CHECK(rooms.floor_at({x, 6}) == material::planks);
    }
}

TEST_CASE("a floor does not change as the camera moves") {
    constexpr int side = 90;
    level::tile_map map(side, side, level::tile::floor);
    tile_range(map, bounds_of(map)).for_each([&](level::cell at) {
        const float chance = scatter(at.x, at.y);
        if ((at.x % 11 == 0 || at.y % 9 == 0) && scatter(at.x / 8, at.y / 8, 1) < 0.92F) {
            map.set(at, chance < 0.85F ? level::tile::wall : level::tile::floor);
        } else if (chance < 0.015F) {
            map.set(at, chance < 0.007F ? level::tile::crate : level::tile::low_cover);
        }
    });
    room_survey whole;
    whole.survey(map, bounds_of(map));
    room_survey part;
    int furnished = 0;
    int changed = 0;
    for (int view = 0; view < 60; ++view) {
        const box area = box::around(vec2{scatter(view, 0, 2), scatter(view, 1, 2)} * side, {12, 8});
        part.survey(map, area);
        tile_range(map, area).for_each([&](level::cell at) {
            furnished += whole.floor_at(at) == material::flagstones ? 0 : 1;
            changed += whole.floor_at(at) == part.floor_at(at) ? 0 : 1;
        });
    }
    CHECK(furnished > 500);
    CHECK(changed == 0);
}
