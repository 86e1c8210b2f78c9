#include "game/world/state_visit.hpp"
#include "tests/support/random_map.hpp"
#include "tests/support/walkers.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using npc::move_status;
using tests::walkers;

namespace {

constexpr npc::move_options running{.pace = world::gait::run};

move_status walk(walkers& scene, world::actor_id who, vec2 goal, npc::move_options options = {}) {
    scene.moves.go_to(scene.state(), who, goal, options);
    return scene.settle(who, 60);
}

std::uint64_t hash_of(const walkers& scene) {
    world::hasher hash;
    world::add_state(hash, scene.moves);
    world::add_state(hash, scene.state());
    return hash.value();
}

} // namespace

TEST_CASE("movement: an NPC walks round walls and through a closed door, then stands still") {
    walkers scene({"...#...", "...#...", "...+...", "...#..."});
    const auto who = scene.add({0, 0});
    CHECK(walk(scene, who, {6, 0}) == move_status::arrived);
    CHECK(world::to_seconds(scene.state().now) < 5.2);
    CHECK(scene.jerks == 0);
    scene.run(0.2);
    const vec2 rest = scene.position(who);
    CHECK(distance(rest, {6, 0}) < 0.16F);
    scene.run(2);
    CHECK(scene.position(who) == rest);
}

TEST_CASE("movement: it arrives at any speed, and at a point against a wall") {
    for (const float speed : {0.1F, 1.8F, 12.0F, 100.0F}) {
        CAPTURE(speed);
        walkers scene({".#.", "..."});
        level::stats stats;
        stats.speed = speed;
        const auto who = scene.add({0, 0}, stats);
        CHECK(walk(scene, who, {2.45F, -0.45F}, {.arrive_within = 0}) == move_status::arrived);
        CHECK(distance(scene.position(who), {2.25F, -0.25F}) < 0.1F);
        CHECK(scene.longest_hold < 2);
    }
}

TEST_CASE("movement: it goes as near as it can to what it cannot reach, and sets off if that moves") {
    walkers scene({".....#..", ".....#..", ".....#.."});
    const auto who = scene.add({0, 0});
    CHECK(walk(scene, who, {6, 2}, {.arrive_within = 2.5F}) == move_status::unreachable);
    CHECK(distance(scene.position(who), {4, 2}) < 0.1F);
    CHECK(walk(scene, who, {6, 2}, {.arrive_within = 2.5F}) == move_status::unreachable);
    CHECK(walk(scene, who, {6, 1}) == move_status::unreachable);
    CHECK(distance(scene.position(who), {4, 1}) < 0.1F);
}

TEST_CASE("movement: it chases a moving point round a block without stopping") {
    walkers scene({"............", ".##########.", ".##########.", "............"});
    const auto quarry = scene.add_patrol({5, 0}, {{11, 0}, {11, 3}, {0, 3}, {0, 0}});
    const auto hunter = scene.add({0, 0});
    int stops = 0;
    for (int tick = 0; tick < 1800; ++tick) {
        scene.moves.go_to(scene.state(), hunter, scene.position(quarry),
                          {.pace = world::gait::run, .arrive_within = 1});
        scene.step();
        stops += tick > 0 && scene.state()[hunter].velocity == vec2{} ? 1 : 0;
        REQUIRE((tick < 240 || distance(scene.position(hunter), scene.position(quarry)) < 2));
    }
    CHECK(stops < 10);
}

TEST_CASE("movement: it keeps to a given route, though a shorter way is open") {
    walkers scene({".....", ".###.", ".###.", "....."});
    const auto who = scene.add({0, 0});
    scene.moves.follow(scene.state(), who, std::vector<vec2>{{0, 3}, {4, 3}, {4, 0}});
    scene.run(3);
    CHECK(scene.position(who).y > 2.5F);
    CHECK(scene.settle(who) == move_status::arrived);
    CHECK(distance(scene.position(who), {4, 0}) < 0.2F);
}

TEST_CASE("movement: it strafes while facing a point, and is blocked by a wall") {
    walkers scene({"....", "....", "...."});
    const auto who = scene.add({0, 2});
    scene.moves.strafe(scene.state(), who, {1, 0});
    scene.moves.face_point(who, {3.25F, 0});
    CHECK(scene.settle(who) == move_status::blocked);
    CHECK(scene.position(who).x > 3.2F);
    CHECK(scene.state()[who].facing.y < -0.99F);
}

TEST_CASE("movement: it goes round a crate, and pushes one that plugs the only door") {
    walkers open({".......", "...%...", "......."});
    CHECK(walk(open, open.add({0, 1}), {6, 1}) == move_status::arrived);
    CHECK(open.state().crates[0].position == vec2{3, 1});

    walkers plugged({"...#....", "...%....", "...#...."});
    CHECK(walk(plugged, plugged.add({0, 1}), {7, 1}) == move_status::arrived);
}

TEST_CASE("movement: it takes a long way round a jammed crate, or smashes it") {
    std::vector<std::string_view> rows{"...%#", ".##.#"};
    rows.insert(rows.end(), 14, ".##.#");
    rows.emplace_back("....#");
    walkers loop(rows);
    CHECK(walk(loop, loop.add({1, 0}), {3, 2}) == move_status::arrived);

    rows.back() = "#####";
    walkers shut(rows);
    CHECK(walk(shut, shut.add({1, 0}), {3, 2}) == move_status::arrived);
    CHECK(loop.state()[loop.state().crates.front().thing].on);
    CHECK(!shut.state()[shut.state().crates.front().thing].on);
}

TEST_CASE("movement: it pushes a crate off its goal") {
    walkers scene({"......", "....%.", "P....."});
    const auto who = scene.add({0, 1});
    scene.moves.go_to(scene.state(), who, {4, 1});
    scene.run(5);
    CHECK(scene.moves.status(who) == move_status::arrived);
    CHECK(distance(scene.position(who), {4, 1}) < 0.3F);
    CHECK(distance(scene.state().crates.front().position, {4, 1}) > 0.4F);
}

TEST_CASE("movement: one who stands in a corridor makes room, and steps back") {
    walkers scene({".........."});
    const auto sentry = scene.add({5, 0});
    CHECK(walk(scene, scene.add({0, 0}), {9, 0}) == move_status::arrived);
    CHECK(scene.longest_hold < 1);
    scene.run(2);
    CHECK(distance(scene.position(sentry), {5, 0}) < 0.1F);
    CHECK(scene.state()[sentry].facing == vec2{1, 0});
}

TEST_CASE("movement: two who meet in the open pass without touching") {
    for (const vec2 start : {vec2{8, 4}, vec2{4, 0}, vec2{7, 1.3F}}) {
        walkers scene(std::vector<std::string_view>(9, "........."));
        const auto first = scene.add({0, 4});
        const auto second = scene.add(start);
        scene.moves.go_to(scene.state(), first, {8, 4});
        scene.moves.go_to(scene.state(), second, vec2{8, 8} - start);
        for (int tick = 0; tick < 360; ++tick) {
            scene.step();
            REQUIRE(distance(scene.position(first), scene.position(second)) > 2 * nav::actor_radius + 0.02F);
        }
        CHECK(scene.moves.status(first) == move_status::arrived);
        CHECK(scene.moves.status(second) == move_status::arrived);
    }
}

TEST_CASE("movement: two who reach one spot together do not circle it") {
    for (const float offset : {0.0F, 0.3F, 1.0F}) {
        CAPTURE(offset);
        walkers scene({".......", ".......", ".......", ".......", "P......"});
        const std::array both{scene.add({1, 2 + offset}), scene.add({5, 2 - offset})};
        for (const auto who : both) {
            scene.moves.go_to(scene.state(), who, {3, 2});
        }
        scene.run(2.2);
        for (const auto who : both) {
            CHECK(scene.moves.status(who) == move_status::arrived);
        }
    }
}

TEST_CASE("movement: many who go to one point gather round it and come to rest") {
    walkers scene(std::vector<std::string_view>(8, "............"));
    for (int index = 0; index < 16; ++index) {
        scene.moves.go_to(scene.state(), scene.add(nav::centre_of({index % 2, index / 2})), {8, 4}, running);
    }
    scene.run(10);
    for (std::size_t index = 1; index <= 16; ++index) {
        CHECK(scene.moves.status(world::actor_at(index)) == move_status::arrived);
        CHECK(distance(scene.state().actors[index].position, {8, 4}) < 2.5F);
        CHECK(length(scene.state().actors[index].velocity) < 0.01F);
    }
}

TEST_CASE("movement: the player changes nothing until touched, and is then walked round") {
    walkers near({"..........", ".....P....", ".........."});
    walkers away({"..........", "..........", ".........P"});
    const auto who = near.add({0, 1});
    away.add({0, 1});
    for (walkers* scene : {&near, &away}) {
        scene->moves.go_to(scene->state(), who, {9, 1});
        scene->run(2.4);
    }
    CHECK(near.position(who).x > 4);
    CHECK(near.position(who) == away.position(who));
    CHECK(near.settle(who) == move_status::arrived);
    CHECK(distance(near.state().player().position, {5, 1}) < 0.5F);
}

TEST_CASE("movement: it shoulders past a player who stands in a doorway") {
    for (const float across : {0.0F, 0.05F, -0.2F, 0.8F}) {
        CAPTURE(across);
        walkers scene({"....#....", "....P....", "....#...."});
        const auto who = scene.add({0, 1 + across});
        scene.moves.go_to(scene.state(), who, {8, 1});
        scene.run(6.5);
        CHECK(scene.moves.status(who) == move_status::arrived);
    }
}

TEST_CASE("movement: a crowd shares one field, and a copy plays on identically") {
    const auto map = tests::make_random_map({.width = 90, .height = 60, .guards = 120});
    walkers scene({map.rows.begin(), map.rows.end()});
    scene.run(4.9);
    for (const auto& patrol : map.patrols) {
        scene.moves.go_to(scene.state(), scene.add(patrol.start), map.player,
                          {.pace = world::gait::run, .arrive_within = 6});
    }
    scene.run(0.1);
    REQUIRE(scene.state().now == world::rebuild_interval);
    CHECK(scene.moves.fields_in_use() == 1);
    walkers twin({"."});
    twin.stage = world::world(scene.state());
    twin.moves = scene.moves;
    scene.run(10);
    twin.run(10);
    CHECK(hash_of(twin) == hash_of(scene));
    scene.run(60);
    for (std::size_t index = 1; index <= map.patrols.size(); ++index) {
        CHECK(scene.moves.status(world::actor_at(index)) == move_status::arrived);
    }
}

TEST_CASE("movement: twenty at a time keep crossing a corridor and a door in both directions") {
    for (const std::string_view wall : {"....############....", "..........#........."}) {
        walkers scene({wall, wall, "..........+.........", wall, wall});
        for (int index = 0; index < 20; ++index) {
            const float home = index % 2 == 0 ? 1 : 18;
            scene.add_patrol(vec2{home - 1, 0} + nav::centre_of({index / 10, index / 2 % 5}),
                             {{19 - home, 2}, {home, 2}});
        }
        scene.run(120);
        CHECK(scene.longest_hold < 5);
        for (const auto& patrol : scene.patrols) {
            CHECK(patrol.arrivals >= 7);
        }
    }
}
