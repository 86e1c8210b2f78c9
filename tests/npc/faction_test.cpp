#include "game/match/match.hpp"
#include "game/npc/recollection.hpp"
#include "game/npc/state.hpp"
#include "tests/support/random_map.hpp"
#include "tests/support/written_level.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

namespace vigil::npc {
namespace {

/// The map's NPCs hunt one more, who never moves and starts in the player's place. The player is walled in.
match::shared_content hunt_for_npc(tests::random_map map, const char* type, const char* hunters,
                                   const char* quarry) {
    const vec2 start = map.player;
    map.player = {1, static_cast<float>(map.rows.size() + 1)};
    map.rows.insert(map.rows.end(), {"###", "#.#", "###"});
    json::value level = json::parse_or_throw(
        tests::level_text(map, "", fmt::format(R"(, "type": "{}", "faction": "{}")", type, hunters)));
    level.set("factions", json::parse_or_throw(
                              R"({"bandits": {"enemies": ["guards", "player", "wolves"]}, "wolves": {}})"));
    level.edit("npcs").edit_items().push_back(json::parse_or_throw(fmt::format(
        R"({{"name": "quarry", "type": "shopkeeper", "faction": "{}", "at": [{}, {}],
            "stats": {{"health": 1e6, "speed": 0, "chase_speed": 0, "sight_range": 0, "hearing": 0}}}})",
        quarry, start.x, start.y)));
    return tests::load_written_level(json::to_compact(level));
}

/// Whether it is seen, or could be walked into.
bool is_in_play(const match::match& played, actor_id quarry) {
    const world::state& now = played.state();
    for (std::size_t index = 1; index < world::index_of(quarry); ++index) {
        const contact* known = played.minds().minds[index].contact_with(quarry);
        if ((known != nullptr && known->in_view) ||
            distance(now.actors[index].position, now[quarry].position) < 2.1F) {
            return true;
        }
    }
    return false;
}

bool any_hunter_is(const match::match& played, mood wanted) {
    const auto& minds = played.minds().minds;
    return std::any_of(minds.begin(), minds.end() - 1, [&](const mind& each) { return each.mood == wanted; });
}

void move_anywhere(match::match& played, actor_id who, tests::dice& dice) {
    const level::tile_map& map = played.level().map;
    while (true) {
        const int x = dice.roll(0, map.width() - 1);
        const level::cell tile{x, dice.roll(0, map.height() - 4)};
        if (map.at(tile) == level::tile::floor &&
            played.apply(match::teleport{who, level::centre_of(tile)})) {
            return;
        }
    }
}

} // namespace

TEST_CASE("every faction moves alike in twin matches that differ only in where an unsensed enemy NPC is") {
    constexpr std::array types{"guard", "rifleman", "hound"};
    constexpr std::array<std::array<const char*, 2>, 4> feuds{
        {{"guards", "bandits"}, {"bandits", "guards"}, {"player", "guards"}, {"wolves", "bandits"}}};
    std::array<int, feuds.size()> ticks_searching{};
    for (std::uint64_t seed = 1; seed <= 72; ++seed) {
        CAPTURE(seed);
        const std::size_t feud = seed % feuds.size();
        const auto content = hunt_for_npc(
            tests::make_random_map({.seed = seed, .width = 48, .height = 36, .guards = 5, .crates = 0}),
            types[seed % types.size()], feuds[feud][0], feuds[feud][1]);
        match::match first(content, seed);
        match::match second(content, seed);
        const actor_id quarry = first.find("quarry");
        const auto step_both = [&] {
            first.step();
            second.step();
        };
        while (!any_hunter_is(first, mood::alert) && first.seconds() < 30) {
            step_both();
        }
        tests::dice dice(seed);
        move_anywhere(first, quarry, dice);
        move_anywhere(second, quarry, dice);
        // They look at it a few times a second, and until then it is still in view.
        const tick looked_again = first.now() + 12;
        bool alike = true;
        while (alike && first.seconds() < 60) {
            step_both();
            if (first.now() > looked_again && (is_in_play(first, quarry) || is_in_play(second, quarry))) {
                break;
            }
            const auto& actors = first.state().actors;
            alike = first.now() <= looked_again ||
                    std::equal(actors.begin() + 1, actors.end() - 1, second.state().actors.begin() + 1,
                               [](const world::actor& a, const world::actor& b) {
                                   return a.position == b.position && a.facing == b.facing;
                               });
            ticks_searching[feud] += any_hunter_is(first, mood::searching) ? 1 : 0;
        }
        CHECK(alike);
    }
    CHECK(*std::min_element(ticks_searching.begin(), ticks_searching.end()) > 1000);
}

TEST_CASE("in a brawl of two factions nobody changes target within a second and a half, but for a death") {
    const auto content = tests::load_written_level(R"({
      "map": ["############", "#..........#", "#..........#", "#..........#", "#..........#", "############", "#P#"],
      "factions": {"bandits": {"enemies": ["guards"]}}, "player": {"at": "P"},
      "npcs": [{"at": [1, 1]}, {"at": [1, 2]}, {"at": [1, 3]}, {"at": [2, 4]},
               {"at": [8, 1], "facing": 180, "faction": "bandits"}, {"at": [8, 2], "facing": 180, "faction": "bandits"},
               {"at": [8, 3], "facing": 180, "faction": "bandits"}, {"at": [7, 4], "facing": 180, "faction": "bandits"}]})");
    int changes = 0;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        match::match played(content, seed);
        std::array<actor_id, 9> targets;
        targets.fill(actor_id::nobody);
        std::array<tick, 9> chosen{};
        while (played.seconds() < 25) {
            played.step();
            for (std::size_t index = 1; index < targets.size(); ++index) {
                const mind& self = played.minds().minds[index];
                const actor_id target = self.mood == mood::alert ? self.target() : actor_id::nobody;
                if (target == targets[index]) {
                    continue;
                }
                if (target != actor_id::nobody && targets[index] != actor_id::nobody &&
                    played.state()[targets[index]].alive) {
                    CHECK(played.now() - chosen[index] >= 90);
                    ++changes;
                }
                targets[index] = target;
                chosen[index] = played.now();
            }
        }
    }
    CHECK(changes > 0);
}

TEST_CASE("what a guard remembers is put in words, newest first") {
    match::match played(tests::load_written_level(R"({
      "map": ["########", "#.PA...#", "#..B...#", "########"],
      "player": {"at": "P", "stats": {"health": 1000}, "script": [{"attack": "A"}]},
      "npcs": [{"name": "ann", "at": "A"}, {"name": "bo", "at": "B"}]})"));
    const auto remembered = [&] {
        return describe_memory(played.state(), played.minds()[played.find("bo")]);
    };
    CHECK(remembered().empty());
    while (played.seconds() < 3.5) {
        played.step();
    }
    REQUIRE(remembered().size() == 3);
    CHECK(remembered()[0] == "Wary (2, needs 1), because of");
    CHECK(remembered()[1].starts_with("an alert over player"));
    CHECK(remembered()[2] == "the body of ann, 3 s ago");
}

} // namespace vigil::npc
