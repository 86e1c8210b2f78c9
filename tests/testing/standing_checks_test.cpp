#include "game/match/match.hpp"
#include "game/testing/scenario/standing_checks.hpp"
#include "tests/testing/stage.hpp"

#include <doctest/doctest.h>

#include <limits>

using namespace vigil;
using namespace vigil::tests;

TEST_CASE("a branch that restarts on every tick fails a scenario, unless that is ignored") {
    const stage thrashing(R"({"blackboard": {"x": 0}, "root": {"type": "reactive_selector", "children": [
        {"type": "sequence", "children": [{"type": "set", "key": "x", "value": 1}, {"type": "condition", "when": false}]},
        {"type": "idle", "name": "Victim"}]}})");
    const auto result = thrashing.run(R"({"outcome": "timeout"})");
    REQUIRE(result.failures.size() == 1);
    CHECK(result.failures[0].expected.starts_with("restarting"));
    CHECK(result.failures[0].found.find(R"("Victim" on every tick)") != std::string::npos);
    CHECK(thrashing.run(R"({"outcome": "timeout"})", R"("ignore": ["restarting"],)").passed());
}

TEST_CASE("an actor in a wall, or at a position that is not a number, is found") {
    const stage shop;
    auto state = match::match(match::load_content((shop.folder.path() / "shop.json").string())).state();
    CHECK_FALSE(testing::find_actor_in_wall(state));
    CHECK_FALSE(testing::find_position_not_a_number(state));

    state.actors[2].position = {12, 3};
    CHECK(testing::find_actor_in_wall(state).value().found == "east was inside a wall at 0 s");

    state.actors[2].position.x = std::numeric_limits<float>::quiet_NaN();
    CHECK(testing::find_position_not_a_number(state).value().found.starts_with("east had a position"));
    CHECK_FALSE(testing::find_actor_in_wall(state));
}

namespace {

/// One NPC faces a player who stands still, for 15 seconds.
testing::test_result stare_down(const std::string& root, const std::string& row = "#N....P#",
                                const std::string& stats = "{}") {
    const stage folder(R"({"root": )" + root + "}");
    const auto file = folder.folder.write(
        "a.scenario.json", R"({"seconds": 15, "expect": [{"check": "frozen"}], "ignore": ["stuck"],
        "level": {"map": [")" + row +
                               R"("], "player": {"at": "P", "stats": {"health": 1e6}},
                  "npcs": [{"name": "north", "at": "N", "tree": "worker.json", "stats": )" +
                               stats + "}]}}");
    return testing::run_suite(std::vector{file}).tests.front();
}

} // namespace

TEST_CASE("a fighter who only stares is frozen, unless he can do nothing else") {
    const std::string waits_in_vain = R"({"type": "reactive_selector", "children": [
        {"type": "conditional", "when": "distance_to_player < 1", "child": {"type": "strike"}}, {"type": "idle"}]})";
    CHECK(first_finding(stare_down(waits_in_vain)).starts_with("north had been alert for"));
    CHECK(stare_down(waits_in_vain, "#N..=.P#").passed());
    CHECK(stare_down(waits_in_vain, "#N....P#", R"({"chase_speed": 0})").passed());
    CHECK(stare_down(R"({"type": "idle"})").passed());
}

TEST_CASE("one who paces a short beat is not frozen") {
    const std::string paces = R"({"type": "sequence", "children": [
        {"type": "move_to", "to": [4, 0], "within": 0.1}, {"type": "move_to", "to": [6, 0], "within": 0.1}]})";
    const stage shop(R"({"root": )" + paces + "}");
    const auto file = shop.folder.write("a.scenario.json", R"({"seconds": 60, "expect": [{"check": "frozen"}],
        "level": {"map": ["#....N....#P"], "player": {"at": "P"}, "npcs": [{"at": "N", "tree": "worker.json"}]}})");
    CHECK(first_finding(testing::run_suite(std::vector{file}).tests.front()) == "");
}

TEST_CASE("one who keeps setting out and gets nowhere is frozen") {
    const std::string dithers = R"({"type": "reactive_selector", "children": [
        {"type": "conditional", "when": "distance(position, left) > 4", "child": {"type": "move_to", "to": "left"}},
        {"type": "move_to", "to": [9, 0]}]}, "blackboard": {"left": [1, 0]})";
    CHECK(first_finding(stare_down(dithers, "#....N....#P")).starts_with("north had tried for 10 s"));
    CHECK(stare_down(dithers, "#....N....#P", R"({"speed": 0})").passed());
}
