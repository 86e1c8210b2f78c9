#include "game/level/angles.hpp"
#include "tests/support/level_files.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <utility>

using namespace vigil;
using tests::yard_with;

TEST_CASE_FIXTURE(tests::level_files, "only the map and positions are required") {
    const auto level =
        load(R"({"map": ["#. ", "#"], "player": {"at": [1, 0]}, "npcs": [{"at": [1.25, 0]}]})");
    REQUIRE_MESSAGE(level, problems.text());
    CHECK(level->map.width() == 3);
    CHECK(level->map.at({1, 0}) == level::tile::floor);
    for (const level::cell solid : {level::cell{0, 0}, {2, 0}, {1, 1}, {-1, 0}, {0, 2}}) {
        CHECK(level::is_solid(level->map.at(solid)));
    }
    const level::npc_placement& npc = level->npcs.at(0);
    CHECK(npc.name == "guard1");
    CHECK(npc.at == vec2{1.25F, 0});
    CHECK(npc.patrol.empty());
    CHECK(level->trees.at(npc.tree) == "/assets/trees/guard.json");
    CHECK(level->squads.at(npc.squad).empty());
}

TEST_CASE_FIXTURE(tests::level_files, "a letter takes the light of the floor round it") {
    const auto level = load(R"({"map": [",AB,#.C,"], "player": {"at": "A"}})");
    REQUIRE_MESSAGE(level, problems.text());
    CHECK(level->map.cells_of(level::tile::floor) == std::vector<level::cell>{{5, 0}, {6, 0}});
}

TEST_CASE_FIXTURE(tests::level_files, "routes take letters, pauses, looks and a way back") {
    const auto level = load(yard_with(R"("npcs": [{"at": "A", "facing": 90, "route": "back_and_forth",
        "patrol": ["B", [3, 1], {"at": "A", "pause": 2, "look": 180}]}])"));
    REQUIRE_MESSAGE(level, problems.text());
    const level::npc_placement& npc = level->npcs.at(0);
    CHECK(npc.facing == to_radians(90));
    CHECK(npc.route == level::route_kind::back_and_forth);
    CHECK(npc.patrol == std::vector<level::waypoint>{{{5, 1}}, {{3, 1}}, {{1, 1}, 2, to_radians(180)}});
}

TEST_CASE_FIXTURE(tests::level_files,
                  "an NPC's own stats, tree and blackboard go on top of its type's and its parent's") {
    files.put("my/boss.json",
              R"({"extends": "hound", "stats": {"damage": 7}, "blackboard": {"bold": false}})");
    files.put("my/own tree.json", "{}");
    const auto level = load(yard_with(R"("npcs": [{"at": "A", "type": "boss.json", "tree": "own tree.json",
        "stats": {"health": 1000000, "fov": 0.1}, "blackboard": {"post": [1, 2]}}, {"at": "B", "type": "boss"}])"));
    REQUIRE_MESSAGE(level, problems.text());
    REQUIRE(level->types.size() == 1);
    CHECK(level->types[0].character.looks.look == level::look::hound);
    CHECK(level->types[0].blackboard == std::vector<level::blackboard_entry>{{"bold", false}});
    const level::npc_placement& boss = level->npcs[0];
    CHECK(boss.stats.health == 1e6F);
    CHECK(boss.stats.speed == 4);
    CHECK(boss.stats.damage == 7);
    CHECK(boss.blackboard.at(0).written_at.place == "npcs[0].blackboard.post");
    CHECK(level->trees[boss.tree] == "my/own tree.json");
    CHECK(level->npcs[1].stats.health == 50);
    CHECK(level->trees[level->npcs[1].tree] == "/assets/trees/guard.json");
}

TEST_CASE_FIXTURE(tests::level_files, "letter case, key order, comments and line ends change nothing") {
    const auto clean =
        load(yard_with(R"("npcs": [{"name": "Страж", "type": "hound", "at": "A", "stats": {"fov": 90}}])"));
    const auto typed =
        load("\xEF\xBB\xBF{\r\n// The yard\r\n"
             R"("NPCs": [{"Stats": {"FOV": 90.0}, "AT": [1.0, 1], "Type": "Hound", "Name": "Страж"}],
        "Player": {"At": [1, 2]}, /* rows */ "Map": ["#######", "#A...B#", "#.,=+%#", "#######"], "Format": 1.0})");
    REQUIRE_MESSAGE(typed, problems.text());
    CHECK(typed == clean);
}

TEST_CASE_FIXTURE(tests::level_files, "unnamed NPCs never take a name that the file uses") {
    const auto level = load(yard_with(R"("npcs": [{"at": "A"}, {"at": "B", "name": "guard1"}])"));
    CHECK(level->npcs[0].name == "guard2");
}

TEST_CASE_FIXTURE(tests::level_files,
                  "a level inside a scenario takes the scenario's player on top of its own") {
    const json::value scenario = json::parse_or_throw(R"({
        "level": {"map": ["A.B"], "player": {"at": "A", "stats": {"health": 5, "speed": 1}, "script": [{"wait": 9}]}},
        "player": {"stats": {"speed": 2}, "script": [{"run": "B"}, {"buy": 2}, {"input": {"gait": "sneak"}, "ticks": 3}]}})");
    const json::reader written(scenario, {"a.scenario.json", ""}, problems);
    const auto level = level::read_level(written["level"], sources, written["player"]);
    REQUIRE_MESSAGE(level, problems.text());
    const level::player_placement& player = level->player;
    CHECK(player.stats.health == 5);
    CHECK(player.stats.speed == 2);
    REQUIRE(player.script.size() == 3);
    CHECK(player.script[0] == level::script_step{level::step_kind::run, {2, 0}});
    CHECK(player.script[1].input.pressed == level::button::buy_2);
    CHECK(player.script[2].ticks == 3);
    CHECK(level->origin.player_at.place == "level.player.at");
    CHECK(level->origin.player_script.place == "player.script");
}

TEST_CASE_FIXTURE(tests::level_files, "each mistake in an NPC has its place, cause and fix") {
    files.put("my/ping.json", R"({"extends": "pong.json"})");
    files.put("my/pong.json", R"({"extends": "ping.json"})");
    files.put("my/bare.json", "{}");
    const std::pair<std::string, std::string> mistakes[] = {
        {R"({"at": "A", "patorl": []})", R"(npcs[0].patorl: unknown field "patorl"; did you mean "patrol"?)"},
        {R"({"at": "A", "type": "gaurd"})",
         R"(npcs[0].type: unknown NPC type "gaurd"; did you mean "guard"?)"},
        {R"({"at": "A", "tree": "gard"})", R"(npcs[0].tree: unknown tree "gard"; did you mean "guard"?)"},
        {R"({"at": "A", "type": "bear.json"})", "npcs[0].type: there is no NPC type file my/bear.json"},
        {R"({"at": "A", "stats": {"helth": 1}})",
         R"(npcs[0].stats.helth: unknown stat "helth"; did you mean "health"?)"},
        {R"({"at": "A", "stats": {"fov": 400}})",
         "npcs[0].stats.fov: 400 is out of range; use a value from 0 to 360"},
        {R"({"at": "A", "route": "pingpong", "patrol": []})", R"(npcs[0].route: unknown route "pingpong")"},
        {R"({"at": "A", "patrol": ["B", "b"]})",
         R"(npcs[0].patrol[1]: no place "b" is in the map; did you mean "B"?)"},
        {R"({"at": "A", "patrol": [3, 1]})",
         "npcs[0].patrol[0]: expected a point [x, y] or a string or an object, found 3"},
        {R"({"at": [1e30, 1]})", "npcs[0].at[0]: 1e+30 is out of range"},
        {R"({"name": "x"})", R"(npcs[0]: the field "at" is missing)"},
        {R"({"at": "A", "At": "B"})", R"(npcs[0].At: "at" is given twice)"},
        {R"({"at": "A", "at": "B"})", R"(npcs[0].at: "at" is given twice)"},
        {R"({"at": "A", "name": "player"})", R"(npcs[0].name: "player" is the player's name)"},
        {R"({"at": "A", "name": "x"}, {"at": "B", "name": "x"})",
         R"(npcs[1].name: two NPCs are named "x": this one and npcs[0])"},
        {R"({"at": "A", "type": "ping"})",
         "extends: this type extends itself: ping.json -> pong.json -> ping.json"},
        {R"({"at": "A", "type": "bare"})", "my/bare.json: this type has no tree"},
    };
    for (const auto& [npcs, message] : mistakes) {
        CHECK_FALSE(load(yard_with("\"npcs\": [" + npcs + "]")));
        CHECK_MESSAGE(problems.text().find(message) != std::string::npos, problems.text());
    }
}

TEST_CASE_FIXTURE(tests::level_files, "mistakes in the map and the script are all listed at once") {
    CHECK_FALSE(load(
        R"({"map": ["A█A█", 7], "player": {"at": "A", "script": [{"wlak": "A"}, {"wait": 1, "run": "A"}, {}]}})"));
    std::vector<std::string> found;
    for (const json::diagnostic& each : problems.all()) {
        found.push_back(each.where.place + ": " + each.cause);
    }
    CHECK(found == std::vector<std::string>{
                       "map[1]: expected a string, found 7",
                       R"(player.script[0].wlak: unknown step "wlak")",
                       R"(map[0]: unknown tile "█" in column 1)",
                       R"(map[0]: the place "A" is at both [0, 0] and [2, 0])",
                       "player.script[1]: a step does one thing",
                       "player.script[2]: this step is empty",
                   });
}

TEST_CASE_FIXTURE(tests::level_files,
                  "no value of the wrong kind, anywhere in a level, is taken in silence") {
    const json::value sound = json::parse_or_throw(R"({"format": 1, "name": "n", "map": ["A.B"],
        "player": {"at": [0, 0], "facing": 0, "stats": {"speed": 1},
                   "script": [{"walk": "B"}, {"wait": 1}, {"input": {"move": [1, 0], "gait": "run"}, "ticks": 2}]},
        "npcs": [{"name": "a", "type": "guard", "tree": "guard", "squad": "s", "at": "A", "route": "loop",
                  "patrol": [[1, 0], {"at": "B", "pause": 1, "look": 0}]}]})");
    int tried = 0;
    const std::function<void(json::value&, const json::value&)> spoil = [&](json::value& part,
                                                                            const json::value& whole) {
        for (const json::value& wrong : {json::value{}, json::value(true)}) {
            const json::value original = std::exchange(part, wrong);
            json::diagnostics found;
            CHECK_FALSE(level::read_level(json::reader(whole, {"a.json", ""}, found), sources));
            part = original;
            ++tried;
        }
        for (std::size_t index = 0; index < part.items().size(); ++index) {
            spoil(part.edit_items()[index], whole);
        }
        for (std::size_t index = 0; index < part.members().size(); ++index) {
            spoil(part.edit_members()[index].value, whole);
        }
    };
    json::value spoilt = sound;
    spoil(spoilt, spoilt);
    CHECK(tried > 70);
    CHECK(level::read_level(json::reader(spoilt, {"a.json", ""}, problems), sources));
}
