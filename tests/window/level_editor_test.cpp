#include "tests/support/program.hpp"
#include "tests/window/game_window.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <csignal>
#include <sstream>

using namespace vigil;

namespace {

constexpr std::string_view two_rooms = R"({
  "map": ["############", "#..........#", "#...####...#", "#..........#", "############", "#,#", "###"],
  "player": {"at": [1, 5]}
})";

/// The waypoints that an NPC comes to in a log, in order.
std::vector<vec2> waypoints_visited(const std::string& log, const std::vector<vec2>& waypoints) {
    std::vector<vec2> visited;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        const json::value event = json::parse_or_throw(line);
        if (event["event"] != "state" || event["who"] != "guard1") {
            continue;
        }
        const json::array& pair = event["at"].items();
        const vec2 at{static_cast<float>(pair[0].number()), static_cast<float>(pair[1].number())};
        for (const vec2 waypoint : waypoints) {
            if (distance(at, waypoint) < 0.6F && (visited.empty() || visited.back() != waypoint)) {
                visited.push_back(waypoint);
            }
        }
    }
    return visited;
}

} // namespace

TEST_CASE("a guard placed and routed with the mouse is saved, and walks that route") {
    const tests::scratch_folder folder;
    const auto level = folder.write("yard.json", two_rooms);
    tests::game_window game({"play", level});
    game.key("F2");
    game.key("n");
    game.click(game.pixel_of({2, 1}));
    game.key("r");
    game.click(game.pixel_of({9, 1}));
    game.click(game.pixel_of({9, 3}));
    game.key("F2");
    game.key("F2");
    CHECK(tests::read_text(level) == two_rooms);
    game.key("ctrl+s");
    game.wait_until([&] { return tests::read_text(level) != two_rooms; }, "the level to be saved");
    CHECK(json::to_compact(json::parse_or_throw(tests::read_text(level))["npcs"]) ==
          R"([{"name":"guard1","type":"guard","at":[2,1],"patrol":[[2,1],[9,1],[9,3]]}])");
    game.request_close();
    CHECK(game.wait_for_exit() == 0);

    const auto run = tests::run_vigil({"sim", level, "--seconds", "40", "--sample", "0.1"});
    std::vector<vec2> visited = waypoints_visited(run.out, {{2, 1}, {9, 1}, {9, 3}});
    visited.resize(5);
    CHECK(visited == std::vector<vec2>{{2, 1}, {9, 1}, {9, 3}, {2, 1}, {9, 1}});
}

TEST_CASE("edits that are unsaved when the game is stopped are kept in the user's levels") {
    const tests::scratch_folder folder;
    const auto level = folder.write("yard.json", two_rooms);
    tests::game_window game({"play", level, "--edit"});
    game.key("3");
    game.drag(game.pixel_of({1, 3}), game.pixel_of({3, 3}));
    game.signal(SIGINT);
    game.wait_for_exit();
    CHECK(tests::read_text(level) == two_rooms);
    CHECK(tests::read_text(game.folder() / "vigil/levels/yard-unsaved.json").find("#,,,.......#") !=
          std::string::npos);
}

TEST_CASE("deleting a faction closes its menu, and closing the window asks about what is being typed") {
    const tests::scratch_folder folder;
    json::value root = json::parse_or_throw(two_rooms);
    root.set("factions", json::parse_or_throw(R"({"wolves": {}, "sheep": {}})"));
    const auto level = folder.write("yard.json", json::to_tidy(root));
    tests::game_window game({"play", level, "--edit"});
    game.click("wolves");
    game.click("Delete");
    // An open menu would take this click.
    game.click("field Caption");
    game.type("baa");
    game.request_close();
    game.pixel_in("Discard");
    game.click("Save");
    CHECK(game.wait_for_exit() == 0);
    const json::value saved = json::parse_or_throw(tests::read_text(level));
    CHECK(json::to_compact(saved["factions"]) == R"({"sheep":{}})");
    CHECK(saved["caption"] == "baa");
}

TEST_CASE("a level with errors is saved only if the user insists") {
    const tests::scratch_folder folder;
    const auto level = folder.write("yard.json", two_rooms);
    tests::game_window game({"play", level, "--edit"});
    game.click("player");
    game.click("field At");
    game.enter("0,0");
    game.key("ctrl+s");
    game.pixel_in("Save with errors");
    CHECK(tests::read_text(level) == two_rooms);
    game.click("Save with errors");
    game.wait_until([&] { return tests::read_text(level) != two_rooms; }, "the level to be saved");
}
