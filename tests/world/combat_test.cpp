#include "game/level/angles.hpp"
#include "tests/world/arena.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using tests::arena;
using tests::player;
using world::action;
using world::action_result;
using world::actor_id;
using world::event_kind;

namespace {

const std::vector<std::string_view> hall(5, "............");
constexpr level::stats armed{
    .ammo = 2, .spare_ammo = 5, .magazine = 3, .shot_damage = 10, .shot_spread = 0, .flashbangs = 1};

float health_after_shot(const std::vector<std::string_view>& rows, world::gait pace,
                        float bullet_speed = 24) {
    arena room(rows, {0, 0});
    level::stats stats = armed;
    stats.shot_speed = bullet_speed;
    const actor_id rifleman = room.add({7, 0}, pi, stats);
    room.wish(player).pace = pace;
    room.act(rifleman, action::shoot, {0, 0});
    room.step(90);
    REQUIRE(room.count(event_kind::attack) == 1);
    REQUIRE(room.count(event_kind::hit) + room.count(event_kind::impact) == 1);
    CHECK(room.state().projectiles.empty());
    return room[player].health;
}

} // namespace

TEST_CASE("a blow lands after its wind-up and knocks back") {
    arena room(hall, {5, 2});
    const actor_id guard = room.add({4, 2}, 0, {.attack_windup = 0.5F, .damage = 20});
    room.act(guard, action::strike);
    room.step(30);
    CHECK(room[guard].doing == world::activity::winding_up);
    CHECK(room[player].health == 100);
    room.step();
    CHECK(room[player].health == 80);
    CHECK(room[guard].result == action_result::done);
    room.step(30);
    CHECK(room[player].position.x > 5.3F);
}

TEST_CASE("a blow can be dodged, cancelled, or broken off by a hit") {
    arena room(hall, {5, 2});
    const actor_id guard = room.add({4, 2});
    room.wish(guard).alert = true;
    room.act(guard, action::strike);
    room.step(10);
    action_result expected = action_result::interrupted;
    SUBCASE("dodged") {
        room.wish(player).velocity = {0, 3};
        expected = action_result::missed;
    }
    SUBCASE("cancelled") {
        room.wish(guard).cancel = true;
    }
    SUBCASE("broken off") {
        room.wish(player).facing = {-1, 0};
        room.act(player, action::strike);
    }
    room.step(60);
    CHECK(room[player].health == 100);
    CHECK(room[guard].result == expected);
}

TEST_CASE("a blow does not reach through a wall") {
    arena rooms({".#."}, {2, 0});
    const actor_id guard = rooms.add({0, 0}, 0, {.attack_range = 3});
    rooms.act(guard, action::strike);
    rooms.step(60);
    CHECK(rooms[guard].result == action_result::missed);
}

TEST_CASE("the player strikes no faster than the cooldown, and loses at no health") {
    arena room(hall, {5, 2});
    for (int tick = 0; tick < 120; ++tick) {
        room.act(player, action::strike);
        room.step();
    }
    CHECK(room.count(event_kind::attack) == 4);
    room.act(room.add({4, 2}, 0, {.damage = 100}), action::strike);
    room.step(60);
    CHECK(room.state().result == world::outcome::lost);
}

TEST_CASE("a takedown is silent, and works only from behind on an NPC who is not alert") {
    const auto taken_down = [](float facing, bool alert) {
        arena room(hall, {4, 2});
        const actor_id guard = room.add({5, 2}, facing, {.coins = 7});
        room.wish(guard).alert = alert;
        room.act(player, action::strike);
        room.step(40);
        CHECK((room.count(event_kind::noise) == 0) == !room[guard].alive);
        if (!room[guard].alive) {
            room.wish(player).velocity = {3, 0};
            room.step(60);
            CHECK(room[player].position.x > 6.9F);
            CHECK(room[player].carried.coins == level::player_stats().coins + 7);
        }
        return room.state().fallen == std::vector{guard};
    };
    CHECK(taken_down(0, false));
    CHECK_FALSE(taken_down(0, true));
    CHECK_FALSE(taken_down(pi, false));
}

TEST_CASE("walls, doors and crates stop bullets, and low cover shields only a sneak close behind it") {
    using world::gait;
    for (const float speed : {24.0F, 100.0F}) {
        CHECK(health_after_shot({"........"}, gait::sneak, speed) == 90);
        CHECK(health_after_shot({"...#...."}, gait::walk, speed) == 100);
        CHECK(health_after_shot({"...+...."}, gait::walk, speed) == 100);
        CHECK(health_after_shot({"...%...."}, gait::walk, speed) == 100);
    }
    CHECK(health_after_shot({".=......"}, gait::walk) == 90);
    CHECK(health_after_shot({".=......"}, gait::sneak) == 100);
    CHECK(health_after_shot({"....=..."}, gait::sneak) == 90);
}

TEST_CASE("a magazine empties, reloads from the spare rounds, and is filled up at a box") {
    arena room({"...*......"}, {9, 0});
    const actor_id sentry = room.add({2, 0}, pi, armed);
    const auto perform = [&](action act) {
        room.act(sentry, act);
        room.step(120);
        return std::pair(room[sentry].carried.loaded, room[sentry].carried.spare);
    };
    CHECK(perform(action::shoot) == std::pair(1, 5));
    CHECK(perform(action::shoot) == std::pair(0, 5));
    CHECK(perform(action::shoot) == std::pair(3, 2));
    CHECK(perform(action::reload) == std::pair(3, 2));
    CHECK(room[sentry].result == action_result::refused);
    CHECK(perform(action::take_ammunition) == std::pair(3, 5));
}

TEST_CASE("a stone flies over low cover, is heard where it lands, and bounces off a wall") {
    const auto landing = [](std::string_view row) {
        arena room({row}, {0, 0});
        room.wish(player).item = level::item::stone;
        room.act(player, world::action::throw_item, {6, 0});
        room.step(150);
        REQUIRE(room.count(event_kind::noise) == 1);
        CHECK(room[player].carried.items[level::item::stone] == level::player_stats().stones - 1);
        return room.seen.back().at.x;
    };
    CHECK(landing("..=.....") == doctest::Approx(6).epsilon(0.01));
    CHECK(landing("....#...") < 3.4F);
}

TEST_CASE("a flashbang blinds the player for a while, unless a wall is between") {
    const auto blinded = [](const std::vector<std::string_view>& rows) {
        arena room(rows, {5, 2});
        const actor_id thrower = room.add({2, 0}, 0, armed);
        room.wish(thrower).item = level::item::flashbang;
        room.act(thrower, world::action::throw_item, {5, 0});
        room.step(100);
        REQUIRE(room.count(event_kind::flash) == 1);
        CHECK_FALSE(room[thrower].blinded(room.state().now));
        CHECK_FALSE(room[player].blinded(room.state().now + world::to_ticks(armed.flash_time)));
        return room[player].blinded(room.state().now);
    };
    CHECK(blinded(hall));
    CHECK_FALSE(blinded({"........", "########", "........"}));
}

TEST_CASE("an NPC raises the alarm at a panel, unless the player has disabled it") {
    arena room({"..!......"}, {1, 0});
    const actor_id guard = room.add({3, 0});
    room.act(guard, action::raise_alarm, {8, 0});
    room.step(100);
    CHECK(room.state().alarm.by == guard);
    CHECK(room.state().alarm.reported == vec2{8, 0});
    room.act(player, action::use);
    room.step();
    room.act(guard, action::raise_alarm);
    room.step(100);
    CHECK(room.count(event_kind::alarm) == 1);
}

TEST_CASE("a seller answers the player's request, if the player can pay") {
    arena shop({".=."}, {0, 0}, {.coins = 10});
    const actor_id seller = shop.add({2, 0});
    shop.bodies.open_stall(seller, {{world::good::ammunition, 3, 4}, {world::good::stones, 2, 6}});
    const auto buy = [&](std::uint8_t choice) {
        shop.wish(player).choice = choice;
        shop.act(player, action::buy);
        shop.step();
        return shop.bodies.sell(seller);
    };
    CHECK(buy(2) == world::sale::not_asked);
    CHECK(buy(1) == world::sale::sold);
    CHECK(buy(1) == world::sale::too_dear);
    CHECK(shop[player].carried.items[level::item::stone] == 2);
    CHECK(shop[player].carried.coins == 4);
    CHECK(shop[seller].carried.coins == 6);
}
