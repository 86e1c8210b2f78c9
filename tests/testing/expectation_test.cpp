#include "tests/testing/stage.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::tests;

namespace {

void passes(const std::string& expectation) {
    INFO(expectation);
    const auto result = stage().run(expectation);
    CHECK(result.input_errors == "");
    CHECK(first_finding(result) == "");
}

void fails(const std::string& expectation, const std::string& finding) {
    const auto result = stage().run(expectation);
    const auto found = result.input_errors + first_finding(result);
    INFO(expectation, " gave: ", found);
    CHECK(result.failures.size() == 1);
    CHECK(found.find(finding) != std::string::npos);
}

} // namespace

TEST_CASE("an event, by anyone or by someone") {
    passes(R"({"event": "log"})");
    passes(R"({"event": "throw", "who": "player"})");
    passes(R"({"event": "log", "who": ["player", "east"]})");
    fails(R"({"event": "alarm"})", "it never happened");
    fails(R"({"event": "throw", "who": "west"})", R"(the last such event was {"t":)");
}

TEST_CASE("an event's fields") {
    passes(R"({"event": "log", "with": {"text": "at work"}})");
    passes(R"({"event": "log", "with": {"text": ["asleep", {"contains": "work"}]}})");
    passes(R"({"event": "noise", "with": {"kind": "stone", "radius": {"min": 5}, "at": [[1, 1], [11, 5]]}})");
    fails(R"({"event": "log", "with": {"text": "work"}})", "it never happened");
    fails(R"({"event": "noise", "with": {"kind": "stone", "radius": 1}})", "it never happened");
    fails(R"({"event": "noise", "with": {"kind": "stone", "at": "W"}})", "it never happened");
}

TEST_CASE("a node, by name or type") {
    passes(R"({"node": "Work", "who": "west", "by": 1.1})");
    passes(R"({"node": "SEMAPHORE"})");
    fails(R"({"node": "Work", "who": "west", "by": 0.5})", "west first did it at 1.02 s, which is too late");
}

TEST_CASE("a branch that is tried and fails at once has not run") {
    passes(R"({"node": "Flee", "never": true})");
    passes(R"({"node": "Flee", "result": "failure"})");
    fails(R"({"node": "Flee"})", "it never happened");
}

TEST_CASE("a node's result") {
    passes(R"({"node": "Rest", "result": "success"})");
    passes(R"({"node": "Dawdle", "result": "aborted"})");
    fails(R"({"node": "Rest", "result": "aborted"})", "it never happened");
}

TEST_CASE("a permit") {
    passes(R"({"holds": "bench", "who": "west", "at": 1.5})");
    fails(R"({"holds": "bench", "who": "east", "at": 1.5})", "too late");
}

TEST_CASE("a blackboard expression") {
    passes(R"({"when": "shifts == 1 && stats.health > 0", "who": "west", "at": 2.5})");
    fails(R"({"when": "shifts > 50"})", "it never happened");
}

TEST_CASE("an area") {
    passes(R"({"who": "player", "inside": "G"})");
    passes(R"({"who": "player", "inside": [[7, 4], [5, 2]], "by": 0.1})");
    passes(R"({"who": "west", "outside": ["P", "G"], "always": true})");
    fails(R"({"who": "west", "inside": "E"})", "west came closest, 7.5 tiles short");
    fails(R"({"who": "west", "outside": "W"})", "it never happened");
}

TEST_CASE("a distance") {
    passes(R"({"who": "west", "within": 4.1})");
    passes(R"({"who": "west", "beyond": 7, "within": 9, "of": "east", "always": true})");
    passes(R"({"who": "player", "within": 0.5, "of": [6, 1]})");
    fails(R"({"who": "west", "within": 3})", "1 tiles short");
    fails(R"({"who": "west", "beyond": 1, "of": "W"})", "it never happened");
}

TEST_CASE("facing, speed and health") {
    passes(R"({"who": "west", "facing": 180, "speed": {"max": 0.01}, "health": 100, "always": true})");
    passes(R"({"who": "player", "facing": "G", "speed": {"min": 2}})");
    fails(R"({"who": "west", "facing": "east"})", "it never happened");
    fails(R"({"who": "west", "speed": {"min": 1}})", "it never happened");
    fails(R"({"who": "west", "health": {"max": 99}})", "it never happened");
}

TEST_CASE("an order") {
    passes(R"({"who": "west", "order": [{"node": "Rest"}, {"node": "Work"}, {"node": "Rest"}]})");
    passes(R"({"order": [{"event": "throw"}, {"who": "player", "inside": "G"}]})");
    passes(R"({"who": "west", "order": [{"node": "Work"}, {"node": "Toil"}], "by": 1.1})");
    fails(R"({"order": [{"who": "player", "inside": "G"}, {"event": "throw"}]})", "step 2 did not follow");
    fails(R"({"order": [{"event": "throw"}, {"event": "throw"}]})", "step 2 did not follow");
    fails(R"({"who": "west", "order": [{"node": "Work"}, {"node": "Work"}], "by": 2.5})", "did not follow");
}

TEST_CASE("the outcome") {
    passes(R"({"outcome": "timeout"})");
    passes(R"({"outcome": "lost", "never": true})");
    fails(R"({"outcome": "won"})", R"(the outcome was "timeout" at 6 s)");
}

TEST_CASE("any of several NPCs, or each") {
    passes(R"({"node": "Work", "by": 1.5})");
    passes(R"({"node": "Work", "each": true, "squad": "shop", "type": "guard"})");
    fails(R"({"node": "Work", "each": true, "by": 1.5})", "for east, ");
}

TEST_CASE("a window of time") {
    passes(R"({"event": "throw", "after": 0.5, "by": 2})");
    passes(R"({"node": "Rest", "who": "west", "at": 0})");
    passes(R"({"node": "Work", "who": "west", "after": 1.5, "by": 1.6})");
    fails(R"({"event": "throw", "after": 4})", "too early");
    fails(R"({"node": "Work", "who": "west", "at": 2.5})", "too late");
}

TEST_CASE("since, until and while") {
    passes(R"({"event": "log", "each": true, "since": {"who": "self", "holds": "bench"}, "by": 0.02})");
    passes(R"({"node": "Toil", "holds": "bench", "always": true})");
    passes(R"({"who": "player", "inside": "P", "always": true, "until": {"event": "throw"}})");
    passes(R"({"holds": "bench", "always": true, "while": {"node": "Toil"}})");
    passes(R"({"node": "Work", "who": "east", "never": true, "while": {"who": "west", "node": "Work"}})");
    fails(R"({"event": "log", "each": true, "since": {"holds": "bench"}, "by": 0})", "for east, ");
    fails(R"({"event": "log", "since": {"event": "alarm"}})", "its `since` never happened");
    fails(R"({"who": "player", "inside": "G", "until": {"event": "throw"}})", "too late");
    fails(R"({"holds": "bench", "while": {"node": "Dawdle"}})", "it never happened");
}

TEST_CASE("never and always") {
    passes(R"({"event": "death", "never": true})");
    passes(R"({"event": "throw", "inside": "P", "always": true})");
    fails(R"({"event": "log", "never": true})", "west did it at 1.02 s");
    fails(R"({"who": "player", "inside": "P", "always": true})", "it was not true of player");
    fails(R"({"event": "log", "inside": "W", "always": true})", "it was not true of east");
    fails(R"({"event": "alarm", "inside": "W", "always": true})", "it never happened");
}

TEST_CASE("a count") {
    passes(R"({"event": "throw", "count": 1})");
    passes(R"({"node": "Work", "who": "west", "count": 2})");
    passes(R"({"event": "death", "count": {"max": 3}})");
    fails(R"({"event": "throw", "count": {"min": 2}})", "it happened only 1 time");
    fails(R"({"event": "log", "count": {"max": 2}})", "which made 3 times");
}

TEST_CASE("time apart") {
    passes(R"({"event": "log", "each": true, "apart": 2})");
    fails(R"({"event": "log", "apart": 2})", "east did it at 2.03 s, 1.02 s after west did");
    fails(R"({"event": "log", "apart": {"max": 0.5}})", "after west did");
    fails(R"({"event": "throw", "apart": 1})", "it happened only 1 time");
}

TEST_CASE("an unbroken stretch") {
    passes(R"({"node": "Work", "for": {"min": 1, "max": 1.1}})");
    fails(R"({"node": "Work", "for": 1.5})", "the longest stretch was 1.02 s");
}

TEST_CASE("how many at once, and how many in all") {
    passes(R"({"holds": "bench", "at_once": 1, "distinct": 2})");
    fails(R"({"node": "Rest", "at_once": 1})", "the most at once was 2");
    fails(R"({"holds": "bench", "at_once": {"min": 2}})", "the most at once was 1");
    fails(R"({"holds": "bench", "distinct": 2, "by": 1.5})", "1 actor did it: west");
}

TEST_CASE("the angle between NPCs") {
    passes(R"({"node": "Rest", "angle": 179})");
    passes(R"({"event": "log", "angle": 90})");
    fails(R"({"node": "Rest", "angle": {"max": 90}})", "the widest angle was 180°");
    fails(R"({"holds": "bench", "angle": 10})", "the widest angle was 0°");
}

TEST_CASE("a pass rate") {
    const std::string heads = R"({"node": "Heads", "who": "west", "by": 0.1, "rate": )";
    passes(heads + R"({"min": 0.2, "max": 0.8}})");
    fails(heads + "0.95}", "on seed");
    fails(heads + R"({"max": 0.1}})", "of 20 seeds, which is too many");
}

TEST_CASE("each rate is reported as measured, also when it passes") {
    const auto result = stage().run(R"({"node": "Work", "rate": 0.5})");
    CHECK(result.rates ==
          std::vector<std::string>{R"(1 (20 of 20 seeds) expect[0] {"node":"Work","rate":0.5})"});
}

TEST_CASE("what an event cannot hold fails, with what was meant") {
    fails(R"({"event": "spotted", "who": "player", "never": true})", R"("with": {"target": "player"})");
    fails(R"({"event": "say", "who": ["west", "player"], "never": true})", "never the player");
    fails(R"({"event": "takedown", "who": "west", "never": true})", R"("with": {"target")");
    fails(R"({"event": "trade", "with": {"to": "west"}, "never": true})", "never an NPC");
    fails(R"({"event": "noise", "with": {"kind": "stoen"}, "never": true})", R"(did you mean "stone")");
    fails(R"({"event": "call_out", "with": {"about": ["body", "playr"]}, "never": true})",
          R"(did you mean "player")");
    fails(R"({"event": "attack", "with": {"weapon": {"contains": "blw"}}, "never": true})",
          R"(did you mean "blow")");
    fails(R"({"event": "log", "with": {"text": "at wrok"}, "never": true})", R"(did you mean "at work")");
    fails(R"({"event": "log", "with": {"text": {"contains": "Work"}}, "never": true})",
          R"(did you mean "work")");
    fails(R"({"event": "log", "until": {"event": "pickup", "with": {"what": "coin"}}})",
          R"(did you mean "coins")");
    fails(R"({"event": "hit", "with": {"damage": {"max": -1}}, "never": true})", "never below 0");
    passes(R"({"event": "noise", "with": {"kind": "STONE"}})");
    passes(R"({"event": "log", "with": {"text": "something else altogether"}, "never": true})");
}

TEST_CASE("an expectation that was judged on no tick fails") {
    fails(R"({"event": "death", "never": true, "until": {"node": "Rest"}})", "its `until` happened before");
    fails(R"({"event": "death", "count": {"max": 2}, "while": {"event": "alarm"}})",
          "its `while` was never true");
    fails(R"({"event": "death", "never": true, "since": {"event": "throw"}, "after": 5.5})",
          "the match ended at 6 s");
    fails(R"({"event": "log", "since": {"event": "alarm"}, "rate": {"max": 0.5}})",
          "its `since` never happened");
    passes(R"({"event": "death", "never": true, "each": true, "while": {"node": "Work"}, "by": 1.5})");
}

TEST_CASE("an expectation that no match could break fails") {
    for (const char* place :
         {R"("inside": [0, 0])", R"("inside": [[0, 0], [12, 0]])", R"("outside": [[1, 1], [11, 5]])",
          R"("inside": "W", "outside": [[1, 1], [4, 4]])", R"("within": 1, "of": [200, 200])",
          R"("inside": "W", "within": 2, "of": "E")", R"("beyond": 50)", R"("within": 1, "beyond": 3)",
          R"("who": "west", "facing": "west")"}) {
        fails(std::string("{") + place + R"(, "never": true})", "no match can make this true");
    }
    for (const char* idle : {R"({"event": "log", "count": {"min": 0}})", R"({"event": "death", "rate": 0})",
                             R"({"event": "death", "rate": {"max": 1}})", R"({"within": 50, "always": true})",
                             R"({"outside": [0, 0], "speed": {"min": 0}, "always": true})",
                             R"({"outcome": "timeout", "by": 3, "never": true})"}) {
        fails(idle, "no match could break this");
    }
    fails(R"({"when": "1 > 2", "never": true})", "is always false");
    fails(R"({"when": "true", "always": true})", "no match could break this");
    fails(R"({"when": "role == 'pres'", "never": true})", R"(did you mean "press")");
    fails(R"({"health": 0, "never": true})", "the dead are left out");
    for (const char* when :
         {"health <= 0", "0 == health", "health_share > 50", "1 < health_share", "time < 0"}) {
        fails(std::string(R"({"never": true, "when": ")") + when + "\"}", "is always false");
    }
    fails(R"({"when": "health_share < 30", "always": true})", "is always true");
    passes(R"({"when": "health > 0 && health_share >= 1 && closing_speed > -50", "at": 1})");
    fails(R"({"event": "spotted", "who": "west", "with": {"target": "west"}, "never": true})",
          "never its own");
}

TEST_CASE("forbidding what the level has no means for fails, and waiting for it does not") {
    fails(R"({"event": "alarm", "never": true})", "no match could break this: the level has no alarm panel");
    fails(R"({"event": "door_opened", "count": {"max": 3}})", "the level has no door");
    fails(R"({"order": [{"event": "log"}, {"event": "hide"}], "never": true})", "has no hiding place");
    fails(R"({"event": "spawn", "never": true})", "has no director of its own");
    fails(R"({"outcome": "won", "never": true})", "the level has no exit");
    passes(R"({"event": "death", "never": true, "until": {"event": "alarm"}})");

    const stage shop;
    const auto panel = shop.folder.write("panel.scenario.json", R"({"seconds": 1,
        "level": {"map": ["P.>#!A"], "player": {"at": "P"}, "npcs": [{"at": "A"}]},
        "expect": [{"event": "alarm", "never": true}, {"outcome": "won", "never": true}]})");
    CHECK(testing::run_suite(std::vector{panel}).tests.front().passed());
    shop.folder.write("plot.json", R"({"root": {"type": "idle"}})");
    CHECK(shop.run(R"({"event": "alarm", "never": true})", R"("director": {"tree": "plot.json"},)").passed());
}

TEST_CASE("the director can be the who") {
    const stage shop;
    shop.folder.write("plot.json", R"({"blackboard": {"act": 1}, "root": {"type": "sequence", "children": [
        {"type": "wait", "name": "Prologue", "seconds": 2},
        {"type": "set", "key": "act", "value": 2}, {"type": "log", "message": "curtain"},
        {"type": "idle", "name": "Play"}]}})");
    const auto run = [&](const std::string& fields) {
        return shop.run(R"({"who": "director", )" + fields + "}", R"("director": {"tree": "plot.json"},)");
    };
    for (const char* holds :
         {R"("node": "Play", "after": 2, "by": 2.1)",
          R"("node": "Prologue", "result": "success", "count": 1)",
          R"("when": "act == 1 && player.alive", "always": true, "by": 1.9)", R"("event": "log", "count": 1)",
          R"("each": true, "order": [{"node": "Prologue"}, {"event": "log"}, {"when": "act == 2"}])"}) {
        const auto result = run(holds);
        INFO(std::string(holds), " gave: ", result.input_errors, first_finding(result));
        CHECK(result.passed());
    }
    CHECK(first_finding(run(R"("event": "log", "never": true)")).starts_with("director did it at 2"));
    CHECK(first_finding(run(R"("when": "act == 1", "always": true)"))
              .starts_with("it was not true of director"));
    const auto late = run(R"("node": "Play", "by": 1)");
    CHECK(first_finding(late).ends_with("which is too late"));
    CHECK(late.failures.at(0).details.back().ends_with("Prologue"));
    CHECK(first_finding(run(R"("event": "attack", "never": true)")).find("never the director") !=
          std::string::npos);
    CHECK(run(R"("inside": "W")").input_errors.find("has no body") != std::string::npos);
    CHECK(run(R"("node": "Work")").input_errors.find("unknown node") != std::string::npos);
    CHECK(shop.run(R"({"node": "Work", "since": {"who": "director", "node": "Play"}, "by": 1})",
                   R"("director": {"tree": "plot.json"},)")
              .passed());
    CHECK(first_finding(shop.run(R"({"event": "log", "within": 2, "always": true, "after": 2.01})",
                                 R"("director": {"tree": "plot.json"},)"))
              .starts_with("it was not true of"));
}

TEST_CASE("squads that differ only in case are different squads") {
    const stage shop;
    const auto file = shop.folder.write("case.scenario.json",
                                        R"({"seconds": 1, "level": {"map": ["A.B#P"], "player": {"at": "P"},
        "npcs": [{"at": "A", "squad": "X"}, {"at": "B", "squad": "x"}]},
        "expect": [{"squad": "x", "inside": "B", "always": true}, {"squad": "X", "inside": "A", "always": true}]})");
    CHECK(testing::run_suite(std::vector{file}).tests.front().passed());
}

TEST_CASE("NPCs whom the director spawns are judged too, by name, type or faction") {
    const stage shop;
    shop.folder.write("plot.json",
                      R"({"root": {"type": "sequence", "children": [{"type": "wait", "seconds": 1},
        {"type": "spawn", "npc": {"name": "rex", "type": "hound"}, "at": [2, 5]}, {"type": "idle"}]}})");
    const auto finding = [&](const std::string& expectation) {
        const auto result = shop.run(expectation, R"("director": {"tree": "plot.json"},)");
        return result.input_errors + first_finding(result);
    };
    CHECK(finding(R"({"who": "rex", "inside": [2, 5]}, {"type": "hound", "each": true, "node": "Patrol"})") ==
          "");
    CHECK(finding(R"({"inside": [2, 5], "never": true})").starts_with("rex did it"));
    CHECK(finding(R"({"faction": "guards", "each": true, "node": "Work"})")
              .starts_with("for rex, it never happened"));
}

TEST_CASE("a mistake in an expectation is an input error, never a pass") {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"({"event": "spoted", "never": true})", R"(did you mean "spotted")"},
        {R"({"event": "log", "who": "wets", "never": true})", R"(did you mean "west")"},
        {R"({"node": "Wrok", "never": true})", R"(did you mean "Work")"},
        {R"({"holds": "bnech", "never": true})", R"(did you mean "bench")"},
        {R"({"when": "shfits > 1", "never": true})", "shfits"},
        {R"({"event": "log", "with": {"txet": "x"}, "never": true})", R"(did you mean "text")"},
        {R"({"event": "hit", "with": {"from": "nobody"}, "never": true})", "unknown actor"},
        {R"({"event": "log", "squad": "shpo", "never": true})", R"(did you mean "shop")"},
        {R"({"event": "log", "nevre": true})", R"(did you mean "never")"},
        {R"({"inside": "Q", "never": true})", "Q"},
        {R"({"inside": [90, 90], "never": true})", "off the map"},
        {R"({"within": 2, "of": "esat", "never": true})", R"(did you mean "east")"},
        {R"({"who": "player", "within": 2, "never": true})", "from itself"},
        {R"({"who": "player", "node": "Work", "never": true})", "has no tree"},
        {R"({"event": "log", "after": 7, "never": true})", "after the scenario's end"},
        {R"({"event": "log", "after": 3, "by": 2, "never": true})", "no time counts"},
        {R"({"event": "log", "never": true, "count": 2})", "does not go with"},
        {R"({"event": "log", "always": true})", "cannot always be true"},
        {R"({"event": "log", "count": {"min": 3, "max": 1}})", "nothing is in this range"},
        {R"({"order": [{"event": "log"}]})", "two steps"},
        {R"({"who": "west", "by": 3})", "does not say what should happen"},
        {"", "no expectation"},
    };
    for (const auto& mistake : mistakes) {
        const auto errors = stage().run(mistake.first).input_errors;
        INFO(mistake.first, " gave: ", errors);
        CHECK(errors.find(mistake.second) != std::string::npos);
        CHECK(errors.find("stage.scenario.json: expect") != std::string::npos);
    }
}
