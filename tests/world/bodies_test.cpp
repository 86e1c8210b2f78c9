#include "game/level/angles.hpp"
#include "tests/world/arena.hpp"

#include <doctest/doctest.h>

#include <random>

using namespace vigil;
using tests::arena;
using tests::player;
using world::action;
using world::actor_id;
using world::event_kind;

namespace {

const std::vector<std::string_view> two_rooms{"...#...", "...+...", "...#..."};

} // namespace

TEST_CASE("an actor moves at the velocity of its intent, and turns at its turn speed") {
    arena room({"........"}, {0, 0});
    const actor_id guard = room.add({7, 0}, 0, {.turn_speed = 90});
    room.wish(player).velocity = {2, 0};
    room.wish(guard).facing = {-1, 0.001F};
    room.step(60);
    CHECK(room[player].position.x == doctest::Approx(2).epsilon(1e-4));
    CHECK(room[player].pose_at(0.5F).position.x == doctest::Approx(2 - 1.0 / 60).epsilon(1e-4));
    CHECK(to_degrees(angle_of(room[guard].facing)) == doctest::Approx(90).epsilon(0.01));
}

TEST_CASE("nobody leaves a room, or enters a wall, at any speed") {
    for (const float speed : {0.1F, 4.0F, 7.0F, 30.0F, 100.0F}) {
        CAPTURE(speed);
        arena room({"....#...", ".#=.#...", "..#.+...", "...#...."}, {0, 0});
        for (const vec2 at : {vec2{1, 0}, {2, 0}, {3, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 3}, {3, 1}}) {
            room.add(at);
        }
        std::mt19937 random(7);
        float furthest = 0;
        bool on_floor = true;
        for (int tick = 0; tick < 900; ++tick) {
            // They all go the same way, and so crush one another into the corners.
            const vec2 way = direction_of(static_cast<float>(random() % 628) / 100);
            for (std::size_t index = 0; tick % 15 == 0 && index < room.state().actors.size(); ++index) {
                room.wish(world::actor_at(index)).velocity = way * speed;
            }
            room.step();
            for (const world::actor& each : room.state().actors) {
                on_floor = on_floor && room.state().grid.land().walkable(nav::tile_of(each.position));
                furthest =
                    room.count(event_kind::door_opened) == 0 ? std::max(furthest, each.position.x) : furthest;
            }
        }
        CHECK(on_floor);
        CHECK(furthest < 3.5F);
    }
}

TEST_CASE("actors that meet head on keep their order, at any speed") {
    for (const float speed : {1.0F, 6.5F, 20.0F, 100.0F}) {
        CAPTURE(speed);
        arena corridor({".............."}, {0, 0});
        for (const float x : {1.0F, 2.3F, 10.0F, 11.7F, 13.0F}) {
            corridor.wish(corridor.add({x, 0})).velocity = {x < 5 ? speed : -speed, 0};
        }
        corridor.wish(player).velocity = {speed, 0};
        float least_gap = 1;
        for (int tick = 0; tick < 700; ++tick) {
            corridor.step();
            const auto& actors = corridor.state().actors;
            for (std::size_t index = 1; index < actors.size(); ++index) {
                least_gap = std::min(least_gap, actors[index].position.x - actors[index - 1].position.x);
            }
        }
        CHECK(least_gap > nav::actor_radius);
        CHECK(least_gap < 2 * nav::actor_radius + 0.01F);
    }
}

TEST_CASE("actors placed on one spot part") {
    arena room({"...", "...", "..."}, {1, 1});
    const actor_id other = room.add({1, 1});
    room.step(60);
    CHECK(distance(room[player].position, room[other].position) > 1.9F * nav::actor_radius);
}

TEST_CASE("a door stops the player until it is used, and does not close on a body") {
    arena rooms(two_rooms, {1, 1});
    rooms.wish(player).velocity = {3, 0};
    rooms.step(60);
    CHECK(rooms[player].position.x < 2.3F);
    rooms.act(player, action::use);
    rooms.step(2);
    REQUIRE(rooms.state().things[0].on);

    rooms.wish(player).velocity = {};
    rooms.act(player, action::use);
    rooms.step(60);
    CHECK(rooms.state().things[0].on);
    rooms.wish(player).velocity = {3, 0};
    rooms.step(90);
    CHECK(rooms[player].position.x > 4);
    CHECK(rooms.state().grid.door_closed(nav::tile{3, 1}));
}

TEST_CASE("an NPC opens a door by walking at it, and it swings shut later") {
    arena rooms(two_rooms, {0, 0});
    const actor_id guard = rooms.add({1, 1});
    rooms.wish(guard).velocity = {2, 0};
    rooms.step(120);
    CHECK(rooms[guard].position.x == doctest::Approx(5).epsilon(0.01));
    CHECK(rooms.state().things[0].on);
    rooms.step(180);
    CHECK_FALSE(rooms.state().things[0].on);
}

TEST_CASE("a crate is pushed as far as the wall, and the grid follows it") {
    arena corridor({".%...#."}, {0, 0});
    corridor.wish(player).velocity = {3, 0};
    corridor.step(400);
    CHECK(corridor.state().crates[0].position.x == doctest::Approx(4.1).epsilon(0.02));
    CHECK(corridor.state().grid.is_free({1, 0}));
    CHECK_FALSE(corridor.state().grid.is_free({4, 0}));
}

TEST_CASE("running is loud, walking is quiet, and sneaking or standing is silent") {
    const auto loudest = [](world::gait pace, float speed) {
        arena corridor({"........."}, {0, 0});
        corridor.wish(player) = {.velocity = {speed, 0}, .pace = pace};
        float radius = 0;
        for (int tick = 0; tick < 60; ++tick) {
            corridor.step();
            radius = corridor.state().noises.empty() ? radius : corridor.state().noises[0].radius;
        }
        return radius;
    };
    CHECK(loudest(world::gait::run, 5) == level::player_stats().run_noise);
    CHECK(loudest(world::gait::walk, 3) == level::player_stats().walk_noise);
    CHECK(loudest(world::gait::sneak, 1.5F) == 0);
    CHECK(loudest(world::gait::run, 0) == 0);
}

TEST_CASE("how a crowd jostles does not depend on where the player stands in another room") {
    const auto crowd_after = [](vec2 player_at) {
        arena rooms({"..........#...........#........................",
                     "..........#....#......#........................",
                     "..........#...........#........................",
                     "..........#..#....=...#........................"},
                    player_at);
        for (int index = 0; index < 22; ++index) {
            rooms.add(nav::centre_of({11 + index / 2, index % 2 * 2}));
        }
        std::mt19937 random(3);
        for (int turn = 0; turn < 40; ++turn) {
            const vec2 goal =
                nav::centre_of({11 + static_cast<int>(random() % 11), static_cast<int>(random() % 4)});
            for (std::size_t index = 1; index < rooms.state().actors.size(); ++index) {
                const actor_id who = world::actor_at(index);
                rooms.wish(who).velocity = normalized(goal - rooms[who].position) * 4;
            }
            rooms.step(25);
        }
        std::vector<vec2> places;
        for (std::size_t index = 1; index < rooms.state().actors.size(); ++index) {
            places.push_back(rooms.state().actors[index].position);
        }
        return places;
    };
    CHECK(crowd_after({1, 1}) == crowd_after({44, 2}));
}

TEST_CASE("a smashed crate is gone from the grid and the physics, also once that is built again") {
    arena corridor({"..%.#."}, {5, 0});
    const actor_id guard = corridor.add({1, 0});
    corridor.wish(guard).thing = corridor.state().crates[0].thing;
    corridor.act(guard, action::smash);
    corridor.step(world::rebuild_interval);
    CHECK(corridor.state().grid.is_free({2, 0}));
    corridor.wish(guard).velocity = {2, 0};
    corridor.step(90);
    CHECK(corridor[guard].position.x > 3);
}

TEST_CASE("a heap of actors on one spot spreads out") {
    arena field(std::vector<std::string_view>(21, "....................."), {0, 0});
    for (int count = 0; count < 100; ++count) {
        field.add({10, 10});
    }
    field.step(180);
    CHECK(std::ranges::count_if(field.state().actors, [](const world::actor& each) {
              return distance(each.position, {10, 10}) < 1;
          }) < 40);
}
