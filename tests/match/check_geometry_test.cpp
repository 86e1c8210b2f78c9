#include "game/match/checks/check.hpp"
#include "tests/support/level_files.hpp"

#include <doctest/doctest.h>

using namespace vigil;

namespace {

std::string geometry_problems(const std::string& rows, const std::string& rest) {
    tests::level_files store;
    const json::value root = json::parse_or_throw("{\"map\": [" + rows + "], " + rest + "}");
    const auto level = level::read_level_leniently(json::reader(root, {}, store.problems), store.sources);
    match::check_geometry(level, store.problems);
    return store.problems.text();
}

} // namespace

TEST_CASE("doors and crates are no obstacle to a route") {
    CHECK(geometry_problems(R"("..+.%.$>")",
                            R"("player": {"at": [0, 0]}, "npcs": [{"at": [1, 0], "patrol": [[5, 0]]}])")
              .empty());
}

TEST_CASE("whoever stands where nobody can is reported, with the nearest floor") {
    CHECK(
        geometry_problems(R"(".#=%.")", R"("player": {"at": [0, 3]},
        "npcs": [{"name": "a", "at": [1, 0]}, {"name": "b", "at": [3, 0]}, {"name": "c", "at": [4, 0], "patrol": [[2, 0]]}])") ==
        R"(player.at: the player at [0, 3] is outside the map, which is 5 × 1 and counts from 0; the nearest floor is at [0, 0]
npcs[0].at: "a" at [1, 0] is inside a wall; the nearest floor is at [0, 0]
npcs[1].at: "b" at [3, 0] is inside a crate; move one of them
npcs[2].patrol[0]: this waypoint at [2, 0] is inside low cover; the nearest floor is at [0, 0])");
}

TEST_CASE("a waypoint, a step, an objective and an exit that cannot be reached are each reported") {
    const std::string found =
        geometry_problems(R"("..###", "##.$>")", R"("player": {"at": [0, 0], "script": [{"walk": [2, 1]}]},
        "npcs": [{"name": "a", "at": [1, 0], "patrol": [[0, 0], [2, 1]]}])");
    for (const char* message :
         {"player.script[0]: this step's goal at [2, 1] cannot be reached from [0, 0]",
          "map[1]: the objective at [3, 1] cannot be reached", "map[1]: the exit at [4, 1] cannot be reached",
          R"(npcs[0].patrol[1]: this waypoint at [2, 1] cannot be reached from [1, 0], where "a" starts)"}) {
        CHECK_MESSAGE(found.find(message) != found.npos, found);
    }
}

TEST_CASE("a position that could not be read is reported once") {
    CHECK(geometry_problems(R"("A.")", R"("player": {"at": "A"}, "npcs": [{"at": "Z", "patrol": ["A"]}])") ==
          R"(npcs[0].at: no place "Z" is in the map; choose from "A")");
}

TEST_CASE("a key, an objective or an exit that is off, or for another faction, does not count") {
    const auto problems = [](const std::string& things) {
        return geometry_problems(R"(".....")", R"("player": {"at": [0, 0]}, "things": [)" + things + "]");
    };
    const std::string locked_exit =
        R"({"at": [3, 0], "type": "door", "key": "a"}, {"at": [4, 0], "type": "exit"},
        {"at": [1, 0], "name": "the key", "type": "key", "key": "a", )";
    CHECK(problems(locked_exit + R"("faction": "player"})").empty());
    CHECK(problems(locked_exit + R"("on": false}, {"at": [2, 0], "type": "switch", "works": "the key"})")
              .empty());
    for (const char* hindrance : {R"("faction": "guards"})", R"("on": false})"}) {
        CAPTURE(hindrance);
        CHECK(problems(locked_exit + hindrance).find("is locked") != std::string::npos);
        const std::string exit = std::string(R"({"at": [4, 0], "type": "exit", )") + hindrance;
        CHECK(problems(exit).find("the player can never use the exit") != std::string::npos);
        CHECK(problems(exit + R"(, {"at": [3, 0], "type": "exit"})").empty());
        CHECK(problems(std::string(R"({"at": [4, 0], "type": "objective", )") + hindrance)
                  .find("can never use") != std::string::npos);
    }
}
