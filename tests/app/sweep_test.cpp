#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/parse.hpp>

#include <doctest/doctest.h>

#include <map>
#include <sstream>

using namespace vigil;
using namespace vigil::tests;

namespace {

/// The player runs past a rifleman, whose aim is a matter of chance. `changes` are the rifleman's fields.
std::string gauntlet(const std::string& changes, int health = 40) {
    return R"({"name": "<b>", "map": ["P..............$>", "=================", "........R........"],
      "player": {"at": "P", "stats": {"health": )" +
           std::to_string(health) + R"(}, "script": [{"walk": [16, 0]}]},
      "npcs": [{"name": "marksman", "type": "rifleman", "at": "R", "facing": 225)" +
           changes + "}]}";
}

json::array swept_rows(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"sweep", "--json", "--jobs", "2"});
    const auto result = run_vigil(arguments);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return json::parse_or_throw(result.out)["rows"].items();
}

void check_equals_sim(const json::value& row, std::vector<std::string> sim) {
    std::map<std::string, double> totals;
    const double seeds = row["seeds"].number();
    sim.insert(sim.begin(), "sim");
    sim.insert(sim.end(), {"--seed", ""});
    for (int seed = 1; seed <= seeds; ++seed) {
        sim.back() = std::to_string(seed);
        std::istringstream log(run_vigil(sim).out);
        for (std::string text; std::getline(log, text);) {
            const json::value line = json::parse_or_throw(text);
            totals["spotted"] += line["event"] == "spotted" ? 1 / seeds : 0;
            totals["damage"] +=
                line["event"] == "hit" && line["who"] == "player" ? line["damage"].number() / seeds : 0;
            if (line["event"] == "end") {
                totals["duration"] += line["t"].number() / seeds;
                ++totals[line["outcome"].string()];
            }
        }
    }
    for (const std::string name : {"won", "lost", "timeout", "spotted", "damage", "duration"}) {
        INFO(name);
        CHECK(row[name].number() == doctest::Approx(totals[name]).epsilon(1e-4));
    }
}

} // namespace

TEST_CASE("vigil sweep counts what the same matches give under vigil sim") {
    const scratch_folder folder;
    const auto level = folder.write("gauntlet.json", gauntlet(""));
    const auto rows = swept_rows({level, "--seeds", "6", "--seconds", "9", "--vary",
                                  "rifleman.shot_spread=0,25", "--vary", "player.health=40..60:20"});
    REQUIRE(rows.size() == 4);
    CHECK(rows[1]["values"] == json::object{{"rifleman.shot_spread", 0}, {"player.health", 60}});
    CHECK(rows[0]["damage"] != rows[1]["damage"]);
    for (const json::value& row : rows) {
        const auto& values = row["values"].members();
        const auto copy =
            folder.write("copy.json", gauntlet(R"(, "stats": {"shot_spread": )" +
                                                   std::to_string(values[0].value.number()) + "}",
                                               static_cast<int>(values[1].value.number())));
        check_equals_sim(row, {copy, "--seconds", "9"});
    }
    check_equals_sim(swept_rows({"demo", "--bot", "--seeds", "2", "--seconds", "20"}).front(),
                     {"demo", "--bot", "--seconds", "20"});
}

TEST_CASE("vigil sweep varies trees and their keys") {
    const scratch_folder folder;
    const auto level = folder.write("gauntlet.json", gauntlet(""));
    folder.write("moody.json",
                 R"({"blackboard": {"angry": false}, "root": {"type": "reactive_selector", "children": [
        {"type": "conditional", "when": "angry && sees_player", "child": {"type": "shoot", "at": "last_known"}}, {"type": "idle"}]}})");
    const auto rows = swept_rows(
        {level, "--seeds", "2", "--vary", "marksman.angry=false,true", "--vary", "marksman.tree=moody.json"});
    CHECK(rows[0]["won"] == 2);
    CHECK(rows[0]["damage"] == 0);
    check_equals_sim(
        rows[1],
        {folder.write("copy.json", gauntlet(R"(, "tree": "moody.json", "blackboard": {"angry": true})"))});
}

TEST_CASE("vigil sweep says what is within the noise, as a table, as CSV and on a page") {
    const scratch_folder folder;
    const auto level = folder.write("gauntlet.json", gauntlet("", 1));
    const auto page = folder.path() / "sweep.html";
    const auto table = run_vigil(
        {"sweep", level, "--seeds", "8", "--vary", "marksman.sight_range=0,0.1,12", "--html", page});
    CHECK(has(table.out, "100% (68% to 100%)"));
    CHECK(has(table.out, "+0% (within the noise)"));
    for (const char* part :
         {"<svg", "Time in each branch", "Firefight", "Where the player dies", "&lt;b&gt;"}) {
        CHECK(has(read_text(page), part));
    }
    const auto csv =
        run_vigil({"sweep", level, "--seeds", "8", "--vary", "marksman.sight_range=0", "--csv"}).out;
    CHECK(csv.starts_with("marksman.sight_range,seeds,won,lost,timeout,win_rate,"));
    CHECK(has(csv, "\n0,8,8,0,0,1,"));
    CHECK(run_vigil({"sweep", level, "--html", level}).status == 2);
}

TEST_CASE("vigil sweep refuses what would vary nothing") {
    for (const auto& [varied, advice] :
         std::map<std::string, std::string>{{"gaurd.fov=1", R"(did you mean "guard")"},
                                            {"guard.sight_rnage=1", R"(did you mean "sight_range")"},
                                            {"guard.fov=400", "360"},
                                            {"guard.fov=wide", "number"},
                                            {"guard.tree=missing", "no tree"},
                                            {"player.tree=bot", "--bot"}}) {
        const auto result = run_vigil({"sweep", "demo", "--vary", varied});
        CHECK(result.status == 2);
        CHECK(has(result.err, advice));
    }
}
