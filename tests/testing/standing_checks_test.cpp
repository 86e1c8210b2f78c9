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
