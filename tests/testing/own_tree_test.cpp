#include "tests/testing/stage.hpp"

#include <doctest/doctest.h>
#include <fmt/ranges.h>

using namespace vigil;

TEST_CASE("an NPC shoots the NPC that its tree names, and still spares a friend in between") {
    const tests::scratch_folder folder;
    folder.write("hitman.json", R"({"blackboard": {"mark": {"type": "entity"}},
                                    "root": {"type": "shoot", "who": "mark"}})");
    const auto finding = [&](const std::string& friend_at, const std::string& expectation) {
        const auto scenario =
            folder.write("hit.scenario.json", R"({"seconds": 2, "level": {
            "map": ["P#H..B..M#W"], "player": {"at": "P"},
            "npcs": [{"type": "rifleman", "tree": "hitman.json", "at": "H", "blackboard": {"mark": "boss"}},
                     {"name": "boss", "at": "M"}, {"at": ")" +
                                                  friend_at + R"("}]}, "expect": [)" + expectation + "]}");
        const auto result = testing::run_suite(std::vector{scenario}).tests.front();
        return result.input_errors + tests::first_finding(result);
    };
    CHECK(finding("B", R"({"event": "attack", "never": true})") == "");
    CHECK(finding("W", R"({"event": "hit", "who": "boss"})") == "");
}

TEST_CASE("what has never happened to an NPC is infinitely long ago") {
    const auto result = tests::stage().run(R"({"each": true, "always": true, "by": 0.5, "when":
        "min(time_since_seen, time_since_news, time_since_shot_at, time_since_hit, distance_to_player) > 1e300"})");
    CHECK(result.input_errors == "");
    CHECK(tests::first_finding(result) == "");
}

TEST_CASE("an action that cannot start says what is lacking") {
    for (const auto& [leaf, reason] : {std::pair{R"("shoot", "at": [1, 1])", "no round loaded"},
                                       {R"("throw_flashbang", "at": [1, 1])", "no flashbang"},
                                       {R"("raise_alarm")", "no working alarm panel"}}) {
        const auto result = tests::stage(R"({"root": {"name": "Act", "type": )" + std::string(leaf) + "}}")
                                .run(R"({"node": "Act", "who": "west"})");
        CAPTURE(leaf);
        REQUIRE(result.failures.size() == 1);
        const std::string details = fmt::format("{}", fmt::join(result.failures.front().details, "\n"));
        CHECK(details.find(reason) != std::string::npos);
    }
}
