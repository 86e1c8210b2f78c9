// The files in tests/formats/tools are as a release wrote them, and are never edited.
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <doctest/doctest.h>

using namespace vigil;

namespace {

std::string frozen_file(const char* name) {
    return (tests::source_folder() / "tests/formats/tools/1" / name).string();
}

tests::program_result inspect_frozen(std::vector<std::string> options) {
    options.insert(options.begin(), {"inspect", frozen_file("run.vtrace")});
    return tests::run_vigil(std::move(options));
}

} // namespace

TEST_CASE("vigil inspect gives the reasons and keys of a released recording") {
    const auto why = [](const char* at, const char* who, const char* node) {
        return inspect_frozen({"--headless", "--at", at, "--select", who, "--why", node}).out;
    };
    CHECK(why("1", "0", "Meal") == "failed: `hunger` (2.5) > 5 is false\n");
    CHECK(why("2.3", "bo", "Meal") == "cooling down, 1.2 s left\n");
    CHECK(tests::has(why("2.3", "#1", "bench"), "Bench at 0.225 lost to Errand at 0.55"));
    CHECK(tests::has(why("1", "0", "conditional"), "root.children[1]: `prize.weight` (0) > 2 is false"));
    const std::string whole = inspect_frozen({"--headless", "--at", "2.3", "--select", "bo"}).out;
    for (const char* part : {"wait: waiting, 1 s left", "jobs = 2", "route = [3, 1]", "task = \"fetching\"",
                             "place3(0, 0, 0)"}) {
        CHECK_MESSAGE(tests::has(whole, part), whole);
    }
    CHECK(tests::has(inspect_frozen({"--headless"}).out, "cy runs worker.json: removed"));
    CHECK(
        tests::has(inspect_frozen({"--coverage", frozen_file("run.vtrace")}).out, "entered 16 of 17 nodes"));
    CHECK(inspect_frozen({"--min-coverage", "95"}).status == 1);
}

TEST_CASE("vigil inspect names what is wrong with its arguments") {
    CHECK(tests::has(inspect_frozen({"--select", "adda", "--why", "Meal"}).err, "did you mean \"ada\""));
    CHECK(tests::has(inspect_frozen({"--select", "0", "--why", "Meel"}).err, "did you mean \"Meal\""));
    CHECK(tests::has(inspect_frozen({"--why", "Meal"}).err, "needs --select"));
    CHECK(tests::has(tests::run_vigil({"inspect", frozen_file("worker.json"), "--headless"}).err,
                     "is not a recording"));
}

TEST_CASE("with a released catalogue, the commands work on another game's trees") {
    const auto with_catalogue = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--catalogue", frozen_file("catalogue.json")});
        return tests::run_vigil(std::move(arguments));
    };
    CHECK(tests::run_vigil({"check", frozen_file("worker.json")}).status == 2);
    CHECK(with_catalogue({"check", "--strict", frozen_file("")}).status == 0);
    CHECK(tests::has(with_catalogue({"nodes"}).out, "Brings something."));
    CHECK(tests::has(with_catalogue({"nodes", "--markdown"}).out, "| `fetch` |"));
    CHECK(tests::has(with_catalogue({"schema", "tree"}).out, "\"fetch\""));
    const tests::scratch_folder folder;
    const auto trace = folder.write("a.trace.json", R"({"tree": {"root": {"type": "fetch", "from": "home"}},
        "mocks": {"fetch": "R"}, "ticks": 1, "expect": ["0 0 +fetch fetch=R -> running"]})");
    CHECK(with_catalogue({"trace", trace}).out == "0 0 +fetch fetch=R -> running\n");
    CHECK(with_catalogue({"test", trace}).status == 0);
}
