#include "tests/support/program.hpp"
#include "tests/testing/stage.hpp"

#include <doctest/doctest.h>

using namespace vigil::tests;

using vigil::tests::has;

namespace {

program_result run_tests_in(const stage& shop, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"test", shop.folder.path(), "--output", shop.folder.path() / "report"});
    return run_vigil(options);
}

constexpr std::string_view patrol_trace = R"({
  "tree": {"root": {"type": "sequence", "children": [{"type": "Walk"}, {"type": "Look"}]}},
  "mocks": {"Walk": "RS", "Look": "F"}, "ticks": 2,
  "expect": ["0 0 +Walk Walk=R -> running", "1 0 Walk=S +Look Look=S -> success"]})";

} // namespace

TEST_CASE("vigil test: a failure says what, why and how to watch it") {
    const stage shop;
    shop.write(R"({"node": "Flee", "who": "west", "by": 1.5, "note": "He should be afraid."})");
    const auto result = run_tests_in(shop);
    INFO(result.out, result.err);
    CHECK(result.status == 1);
    CHECK(has(result.out, R"(expect[0] {"node":"Flee","who":"west","by":1.5})"));
    CHECK(has(result.out, "He should be afraid."));
    CHECK(has(result.out, "it never happened"));
    CHECK(has(result.out, "Flee: `afraid`"));
    CHECK(has(result.out, "1.02 s  Work > Toil"));
    const auto recording = (shop.folder.path() / "report/stage.seed-1.vigil").string();
    CHECK(has(result.out, "vigil replay " + recording + " --at 1.5 --select west"));

    const auto replayed = run_vigil({"replay", recording, "--headless"});
    CHECK(replayed.status == 0);
    CHECK(has(replayed.out, R"("text":"at work")"));
}

TEST_CASE("vigil test: the report is the same on any number of threads") {
    const stage shop;
    shop.write(R"({"node": "Heads", "who": "west", "by": 0.1})", "", "luck");
    shop.write(R"({"node": "Work"})", "", "work");
    const auto page = shop.folder.path() / "report/coverage.html";
    const auto alone = run_tests_in(shop, {"--seeds", "12", "--coverage", "--jobs", "1"});
    const auto first_page = read_text(page);
    CHECK(alone.status == 1);
    CHECK(has(alone.out, " of 12 seeds: "));
    CHECK(run_tests_in(shop, {"--seeds", "12", "--coverage", "--jobs", "5"}).out == alone.out);
    CHECK(read_text(page) == first_page);
}

TEST_CASE("vigil test: shards run every file once") {
    const stage shop;
    for (const char* name : {"a", "b", "c"}) {
        shop.write(R"({"node": "Work"})", "", name);
    }
    const auto first = run_tests_in(shop, {"--shard", "1/2"}).out;
    const auto second = run_tests_in(shop, {"--shard", "2/2"}).out;
    for (const char* name : {"/a.scenario", "/b.scenario", "/c.scenario"}) {
        CHECK(has(first, name) != has(second, name));
    }
    for (const char* wrong : {"0/2", "3/2", "2", "1/2x", "/"}) {
        CHECK(run_tests_in(shop, {"--shard", wrong}).status == 2);
    }
}

TEST_CASE("vigil test: coverage lists what was never entered and what went one way") {
    const stage shop;
    shop.write(R"({"node": "Work"})");
    const auto result = run_tests_in(shop, {"--coverage", "--seeds", "4"});
    INFO(result.out);
    CHECK(result.status == 0);
    CHECK(has(result.out, "worker.json: entered 14 of 15 nodes; 0 of 1 condition went both ways"));
    CHECK(has(result.out, R"(never true    conditional "Flee")"));
    CHECK(has(result.out, "never entered idle at root.children[0].child"));
    CHECK(run_tests_in(shop, {"--min-coverage", "90", "--seeds", "4"}).status == 0);
    CHECK(run_tests_in(shop, {"--min-coverage", "95", "--seeds", "4"}).status == 1);
}

TEST_CASE("vigil test: names from users' files stay text in the HTML and JUnit reports") {
    const stage shop(R"({"root": {"type": "idle", "name": "<b>{}&\u0001"}})");
    shop.write(R"({"node": "<b>{}&\u0001", "never": true, "note": "</failure>"})", "", "<i>");
    const auto junit = shop.folder.path() / "junit.xml";
    CHECK(run_tests_in(shop, {"--coverage", "--junit", junit}).status == 1);
    for (const auto& report : {read_text(junit), read_text(shop.folder.path() / "report/coverage.html")}) {
        CHECK(has(report, "&lt;b&gt;{}&amp;"));
        CHECK_FALSE(has(report, "<i>"));
        CHECK_FALSE(has(report, "&#01"));
    }
    CHECK(has(read_text(junit), R"(tests="1" failures="1" errors="0")"));
}

TEST_CASE("vigil test: names cannot reach the terminal as codes, or break the XML") {
    const stage shop(R"({"root": {"type": "idle", "name": "x\u001b[31m\nok    fake\uffff"}})");
    shop.write(R"({"node": "idle", "never": true})");
    const auto junit = shop.folder.path() / "junit.xml";
    const auto result = run_tests_in(shop, {"--junit", junit});
    CHECK(has(result.out, R"(x\u001b[31m\nok    fake)"));
    CHECK_FALSE(has(read_text(junit), "\xef\xbf\xbf"));
    CHECK_FALSE(has(read_text(junit), "\x1b"));
}

TEST_CASE("vigil test: JUnit has times, rates and too little coverage, and replaces no other file") {
    const stage shop;
    const auto scenario = shop.write(R"({"node": "Work", "rate": 0.5})", R"("seeds": 2,)");
    const auto junit = shop.folder.path() / "junit.xml";
    const auto result = run_tests_in(shop, {"--min-coverage", "99", "--junit", junit});
    CHECK(result.status == 1);
    CHECK(has(result.out, "rate      1 (2 of 2 seeds)"));
    for (const char* part : {R"(failures="1")", "coverage of at least 99%", R"( time="0.)", "2 of 2 seeds"}) {
        CHECK(has(read_text(junit), part));
    }
    CHECK(run_tests_in(shop, {"--junit", scenario}).status == 2);
    CHECK(has(read_text(scenario), "expect"));
}

TEST_CASE("vigil test: a misnamed scenario in a folder fails, and runs when it is named") {
    const stage shop;
    const std::string text = read_text(shop.write(R"({"node": "Work"})"));
    shop.folder.write("stage.scenario.json.bak", text);
    CHECK(run_tests_in(shop).status == 0);
    for (const char* name : {"a.senario.json", "b.json", "c.scenario.json.txt"}) {
        const auto file = shop.folder.write(name, text);
        const auto result = run_tests_in(shop);
        CHECK(result.status == 1);
        CHECK(has(result.out, "FAIL  " + file.string()));
        CHECK(run_vigil({"test", file}).status == 0);
    }
}

TEST_CASE("vigil check warns of an expectation that proves nothing, and still opens the file") {
    const stage shop;
    const auto result =
        run_vigil({"check", shop.write(R"({"event": "spotted", "who": "player", "never": true})")});
    CHECK(result.status == 0);
    CHECK(has(result.out + result.err, "never the player"));
}

TEST_CASE("vigil test: a bad file gives status 2, and the others still run") {
    const stage shop;
    CHECK(run_tests_in(shop).status == 2);
    shop.write(R"({"node": "Work"})", "", "good");
    shop.write(R"({"node": "Wrok"})", "", "typo");
    const auto result = run_tests_in(shop);
    CHECK(result.status == 2);
    CHECK(has(result.err, "typo.scenario.json: expect[0].node"));
    CHECK(has(result.out, "1 passed, 0 failed, 1 could not be loaded"));
    CHECK(run_vigil({"test", shop.folder.path() / "missing"}).status == 2);
}

TEST_CASE("vigil trace prints the lines, and vigil test names the first that differs") {
    const scratch_folder folder;
    const auto file = folder.write("patrol.json", patrol_trace);
    CHECK(run_vigil({"trace", file}).out ==
          "0 0 +Walk Walk=R -> running\n1 0 Walk=S +Look Look=F -> failure\n");
    const auto tested = run_vigil({"test", file});
    CHECK(tested.status == 1);
    CHECK(has(tested.out, "expect[1] 1 0 Walk=S +Look Look=S -> success"));
    CHECK(has(tested.out, "instead   1 0 Walk=S +Look Look=F -> failure"));
}

TEST_CASE("vigil trace lists a file's mistakes") {
    const scratch_folder folder;
    const auto result = run_vigil({"trace", folder.write("bad.trace.json", R"({
        "tree": {"blackboard": {"sees": false}, "root": {"type": "Walk"}}, "mocks": {"Walk": "RS"}, "ticks": 2,
        "events": [{"tick": 2, "set": {"sess": true}}, {"tick": 0, "agent": 1}]})")});
    CHECK(result.status == 2);
    for (const char* place : {"events[0].tick", "events[0].set.sess", "events[1].agent", "does nothing"}) {
        CHECK(has(result.err, place));
    }
}
