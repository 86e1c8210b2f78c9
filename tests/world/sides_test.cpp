#include "game/level/angles.hpp"
#include "tests/world/arena.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using tests::player;

namespace {

constexpr level::character companion{.faction = level::faction_id::player};
constexpr level::character bystander{.faction = level::faction_id{7}};

tests::arena sparring_room() {
    return {{"............", "............", "............"}, {1, 1}};
}

} // namespace

TEST_CASE("whoever is attacked on purpose treats the attacker as an enemy, and its fellows do not") {
    tests::arena room = sparring_room();
    const auto bully = room.add({5, 1});
    const auto victim = room.add({6, 1}, 0, {}, bystander);
    const auto fellow = room.add({9, 1}, 0, {}, bystander);
    CHECK_FALSE(room.state().is_enemy(victim, bully));
    room.wish(bully).target = victim;
    room.act(bully, world::action::strike);
    room.step(40);
    CHECK(room[victim].attacker == bully);
    CHECK(room.state().is_enemy(victim, bully));
    CHECK_FALSE(room.state().is_enemy(fellow, bully));
}

TEST_CASE("a stray bullet makes no enemy") {
    tests::arena room = sparring_room();
    const auto shooter = room.add({9, 1}, pi, {.ammo = 1, .shot_spread = 0});
    const auto between = room.add({5, 1});
    room.act(shooter, world::action::shoot, room[player].position);
    room.step(60);
    CHECK(room[between].health < 100);
    CHECK(room.state().is_ally(between, shooter));
}

TEST_CASE("the player's blow passes over a companion, unless it is aimed at him") {
    tests::arena room = sparring_room();
    const auto ally = room.add({1.9F, 1}, 0, {}, companion);
    room.act(player, world::action::strike, {6, 1});
    room.step(60);
    CHECK(room[ally].health == 100);
    room.act(player, world::action::strike, room[ally].position);
    room.step(20);
    CHECK(room[ally].alive);
    CHECK(room.state().is_enemy(ally, player));
}

TEST_CASE("a flashbang blinds all but the thrower's allies") {
    tests::arena room = sparring_room();
    const auto thrower = room.add({8, 1}, pi, {.flashbangs = 1});
    const auto ally = room.add({4, 0});
    const auto other = room.add({4, 2}, 0, {}, bystander);
    room.wish(thrower).item = level::item::flashbang;
    room.act(thrower, world::action::throw_item, {3, 1});
    room.step(120);
    CHECK(room[player].blinded(room.state().now));
    CHECK(room[other].blinded(room.state().now));
    CHECK_FALSE(room[ally].blinded(room.state().now));
}

TEST_CASE("the immovable are neither pushed nor knocked back, and the takedown-proof are only hit") {
    tests::arena room = sparring_room();
    const auto boss = room.add({2, 1}, 0, {}, {.immovable = true, .takedown_proof = true});
    room.wish(player).velocity = {5, 0};
    room.step(120);
    room.act(player, world::action::strike);
    room.step(60);
    CHECK(room[boss].position == vec2{2, 1});
    CHECK(room[boss].health == 66);
    CHECK(room[player].position.x < 1.6F);
}

TEST_CASE("a blow at the front of one who blocks does no damage, and staggers whoever struck") {
    tests::arena room = sparring_room();
    const auto guard = room.add({2, 1}, pi);
    room.wish(guard).blocking = true;
    room.act(player, world::action::strike);
    room.step(10);
    CHECK(room.count(world::event_kind::blocked) == 1);
    CHECK(room[guard].health == 100);
    CHECK(room[player].doing == world::activity::staggered);
}
