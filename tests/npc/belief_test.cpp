#include "game/match/match.hpp"
#include "game/npc/state.hpp"
#include "tests/support/random_map.hpp"
#include "tests/support/written_level.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace vigil::npc {
namespace {

bool anyone_is(const match::match& played, mood wanted) {
    const auto& minds = played.minds().minds;
    return std::any_of(minds.begin(), minds.end(), [&](const mind& each) { return each.mood == wanted; });
}

bool anyone_sees_player(const match::match& played) {
    const auto& minds = played.minds().minds;
    return std::any_of(minds.begin(), minds.end(), [](const mind& each) { return each.in_view; });
}

bool guards_stand_alike(const match::match& first, const match::match& second) {
    const auto& actors = first.state().actors;
    return std::equal(actors.begin() + 1, actors.end(), second.state().actors.begin() + 1,
                      [](const world::actor& a, const world::actor& b) {
                          return a.position == b.position && a.facing == b.facing;
                      });
}

vec2 some_floor(const tests::random_map& map, tests::dice& dice) {
    while (true) {
        const int y = dice.roll(0, static_cast<int>(map.rows.size()) - 1);
        const std::string& row = map.rows[static_cast<std::size_t>(y)];
        const int x = dice.roll(0, static_cast<int>(row.size()) - 1);
        if (row[static_cast<std::size_t>(x)] == '.') {
            return nav::centre_of({x, y});
        }
    }
}

/// Whether the player could be noticed, or walked into.
bool player_in_play(const match::match& played) {
    const world::state& now = played.state();
    const auto near = [&](const auto& thing) {
        return distance(thing.position, now.player().position) < 1.2F;
    };
    return anyone_sees_player(played) || std::any_of(now.actors.begin() + 1, now.actors.end(), near) ||
           std::any_of(now.crates.begin(), now.crates.end(), near) ||
           std::any_of(now.things.begin(), now.things.end(), near);
}

constexpr const char* tough = R"(, "stats": {"health": 1000000})";

} // namespace

TEST_CASE(
    "NPCs of each fighting type move alike in twin matches that differ only in where an unsensed player is") {
    constexpr std::array types{"guard", "rifleman", "hound", "sentry"};
    std::array<int, types.size()> ticks_searching{};
    for (std::uint64_t seed = 1; seed <= 120; ++seed) {
        CAPTURE(seed);
        const auto map = tests::make_random_map({.seed = seed, .width = 48, .height = 36, .guards = 5});
        const std::size_t type = seed % types.size();
        const auto content = tests::load_written_level(
            tests::level_text(map, tough, fmt::format(R"(, "type": "{}")", types[type])));
        match::match first(content, seed);
        match::match second(content, seed);
        while (!anyone_is(first, mood::alert) && first.seconds() < 30) {
            first.step();
            second.step();
        }
        tests::dice dice(seed);
        first.apply(match::teleport{.to = some_floor(map, dice)});
        second.apply(match::teleport{.to = some_floor(map, dice)});
        bool alike = true;
        while (alike && first.seconds() < 70) {
            first.step();
            second.step();
            if (player_in_play(first) || player_in_play(second)) {
                break;
            }
            alike = guards_stand_alike(first, second);
            ticks_searching[type] += anyone_is(first, mood::searching) ? 1 : 0;
        }
        CHECK(alike);
    }
    CHECK(*std::min_element(ticks_searching.begin(), ticks_searching.end()) > 3000);
}

TEST_CASE("a search map tells a guard nothing of a sighting that he never heard of") {
    // The second guard is of the same squad, but sealed off and out of earshot.
    const auto content = tests::load_written_level(R"({
      "map": ["##########################",
              "#N....P.......#H#.W...S..#",
              "#.............###........#",
              "#.............#..........#",
              "##########################"],
      "player": {"at": "P"},
      "npcs": [{"at": "N"}, {"at": "W"}]})");
    match::match hidden(content);
    match::match seen(content);
    const actor_id north = world::actor_at(1);
    while (hidden.minds()[north].mood != mood::alert) {
        hidden.step();
        seen.step();
    }
    hidden.apply(match::teleport{.to = {15, 1}});
    seen.apply(match::teleport{.to = {22, 1}});
    seen.apply(match::set_invulnerable{});
    bool alike = true;
    while (hidden.seconds() < 25) {
        hidden.step();
        seen.step();
        alike = alike && hidden.state()[north].position == seen.state()[north].position;
    }
    CHECK(anyone_is(seen, mood::alert));
    CHECK(alike);
}

TEST_CASE("a match restored in the middle of a hunt plays on as the original does") {
    const auto map = tests::make_random_map({.seed = 3, .guards = 8});
    match::match played(tests::load_written_level(tests::level_text(map, tough)));
    while (!anyone_is(played, mood::alert) || !played.at_snapshot_tick()) {
        REQUIRE(played.seconds() < 120);
        played.step();
    }
    const auto saved = played.save();
    const auto play_on = [&] {
        played.apply(match::set_invisible{});
        for (int step = 0; step < 600; ++step) {
            played.step();
        }
        return played.hash();
    };
    const std::uint64_t original = play_on();
    CHECK(anyone_is(played, mood::searching));
    played.restore(*saved);
    CHECK(play_on() == original);
}

} // namespace vigil::npc
