#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/parse.hpp>

#include <doctest/doctest.h>

#include <csignal>

using namespace vigil;
using namespace vigil::tests;

namespace {

/// A guard watches the short way to the objective, and a door leads to a long way round.
constexpr std::string_view vault_level = R"({"map": [
    "#####################",
    "#P.........G.......$#",
    "#.#################.#",
    "#+#################.#",
    "#...................#",
    "#>###################"],
    "player": {"at": "P"}, "npcs": [{"at": "G", "facing": 180}]})";

/// He strikes whoever is near, unless the player is in the far corner, where he only stares.
constexpr std::string_view staring_tree = R"({"root": {"type": "reactive_selector", "children": [
    {"type": "conditional", "name": "Stare", "when": "alert && distance(last_known, waypoint) > 6", "child": {"type": "face", "target": "last_known", "seconds": 100}},
    {"type": "conditional", "name": "Fight", "when": "alert && distance_to_player < 1.2", "child": {"type": "strike"}},
    {"type": "conditional", "name": "Chase", "when": "alert", "child": {"type": "move_to", "to": "last_known", "run": true}},
    {"type": "idle"}]}})";

program_result hunt_in(const scratch_folder& folder, const std::filesystem::path& file,
                       std::vector<std::string> options) {
    options.insert(options.begin(), {"hunt", file, "--output", folder.path() / "finds"});
    return run_vigil(options);
}

json::value script_in(const std::filesystem::path& file) {
    return json::parse_or_throw(read_text(file))["player"]["script"];
}

} // namespace

TEST_CASE("vigil hunt wins by running alone, and writes a short scenario that fails, with a recording") {
    const scratch_folder folder;
    folder.write("vault.json", vault_level);
    const auto file = folder.write(
        "win.scenario.json",
        R"({"level": "vault.json", "seconds": 40, "expect": [{"outcome": "won", "never": true}]})");
    const auto hunted = hunt_in(folder, file, {"--moves", "run", "--steps", "60000", "--jobs", "1"});
    INFO(hunted.out, hunted.err);
    CHECK(hunted.status == 1);

    const auto find = folder.path() / "finds/win.expect-0.scenario.json";
    const json::value script = script_in(find);
    CHECK(script.items().size() <= 4);
    for (const json::value& step : script.items()) {
        CHECK(step.find("run") != nullptr);
    }
    const auto tested = run_vigil({"test", find, "--output", folder.path() / "report"});
    CHECK(tested.status == 1);
    CHECK(has(tested.out, R"(the outcome was "won")"));
    CHECK(has(run_vigil({"replay", folder.path() / "finds/win.expect-0.seed-1.vigil", "--headless"}).out,
              R"("outcome":"won")"));
}

TEST_CASE("vigil hunt finds a frozen NPC on a level, the same on any number of threads") {
    const scratch_folder folder;
    folder.write("stare.json", staring_tree);
    const auto level =
        folder.write("yard.json", R"({"map": ["G.......", "#######.", "P......."], "player": {"at": "P"},
        "npcs": [{"at": "G", "tree": "stare.json"}]})");
    const auto alone = hunt_in(folder, level, {"--steps", "30000", "--seed", "4", "--jobs", "1"});
    INFO(alone.out, alone.err);
    CHECK(alone.status == 1);
    const auto find = folder.path() / "finds/yard.frozen.scenario.json";
    const std::string written = read_text(find);
    CHECK(script_in(find).items().size() <= 3);
    CHECK(has(run_vigil({"test", find, "--output", folder.path() / "report"}).out, "had been alert for"));

    CHECK(hunt_in(folder, level, {"--steps", "30000", "--seed", "4", "--jobs", "3"}).out == alone.out);
    CHECK(read_text(find) == written);
}

TEST_CASE("vigil hunt breaks what must happen, but does not count a run that never put it to the test") {
    const scratch_folder folder;
    folder.write("vault.json", vault_level);
    const auto late =
        folder.write("late.scenario.json", R"({"level": "vault.json", "seconds": 12, "player": {"at": [6, 1]},
        "expect": [{"event": "attack", "who": "guard1", "by": 10}]})");
    CHECK(run_vigil({"test", late, "--output", folder.path() / "report"}).status == 0);
    CHECK(hunt_in(folder, late, {"--steps", "30000"}).status == 1);

    const auto unasked = folder.write("unasked.scenario.json", R"({"level": "vault.json", "seconds": 12,
        "expect": [{"event": "say", "since": {"event": "alarm"}}]})");
    CHECK(hunt_in(folder, unasked, {"--steps", "3000", "--moves", "wait"}).status == 0);
}

TEST_CASE("vigil hunt reaches what happens only while the player is never seen") {
    const scratch_folder folder;
    const auto file = folder.write("stones.scenario.json", R"({"seconds": 60, "level": {"map": [
        "P,,,#.......",
        ",,,,#..A..B.",
        ",,,,,,......",
        ",,,,#..D..C."], "player": {"at": "P"},
        "npcs": [{"at": "A", "patrol": ["B", "C", "D", "A"]}, {"at": "C", "facing": 180}]},
        "expect": [{"when": "stones_heard >= 3", "never": true, "until": {"event": "spotted"}}]})");
    const auto hunted = hunt_in(folder, file, {"--steps", "200000", "--jobs", "1"});
    INFO(hunted.out, hunted.err);
    REQUIRE(hunted.status == 1);
    CHECK(script_in(folder.path() / "finds/stones.expect-0.scenario.json").items().size() <= 8);
}

TEST_CASE("an interrupted hunt keeps its finds, and says what it reached") {
    const scratch_folder folder;
    folder.write("vault.json", vault_level);
    const auto file = folder.write("two.scenario.json", R"({"level": "vault.json", "seconds": 20,
        "expect": [{"event": "spotted", "never": true}, {"event": "flash", "never": true}]})");
    // The shell becomes the hunt, and its child presses Ctrl-C once the first find is there.
    const auto hunted = run_program(
        {"env", "--default-signal=INT", "sh", "-c",
         R"sh((while kill -0 $$ && [ ! -e "$2/two.expect-0.scenario.json" ]; do sleep 0.05; done; kill -INT $$) &
              exec "$0" hunt "$1" --output "$2" --steps 10000000 --jobs 1)sh",
         vigil_program(), file, folder.path() / "finds"});
    INFO(hunted.out, hunted.err);
    CHECK(hunted.status == 128 + SIGINT);
    CHECK(has(hunted.out, "1 find in"));
    CHECK(has(hunted.out, "of the map"));
    CHECK(run_vigil({"test", folder.path() / "finds", "--output", folder.path() / "report"}).status == 1);
    CHECK(has(run_vigil({"replay", folder.path() / "finds/two.expect-0.seed-1.vigil", "--headless"}).out,
              R"("event":"spotted")"));
}

TEST_CASE("vigil hunt keeps to its steps, and refuses what makes no sense") {
    const scratch_folder folder;
    const auto level = folder.write("room.json", R"({"map": ["P...", "...."], "player": {"at": "P"}})");
    const auto result = hunt_in(folder, level, {"--steps", "5001"});
    CHECK(result.status == 0);
    CHECK(has(result.out, "Found nothing in 5001 steps"));
    CHECK(has(result.out, "stood on 8 of 8 tiles"));
    CHECK_FALSE(std::filesystem::exists(folder.path() / "finds"));
    CHECK(has(hunt_in(folder, level, {"--moves", "rnu"}).err, R"(did you mean "run")"));
    CHECK(hunt_in(folder, level, {"--steps", "0"}).status == 2);
    CHECK(run_vigil({"hunt", level, "--output", level}).status == 2);
}
