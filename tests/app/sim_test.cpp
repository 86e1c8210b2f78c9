#include "game/match/event_log.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/parse.hpp>

#include <doctest/doctest.h>

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <utility>

namespace vigil::tests {
namespace {

namespace fs = std::filesystem;

json::array log_lines(const std::string& log) {
    json::array lines;
    std::istringstream in(log);
    for (std::string line; std::getline(in, line);) {
        lines.push_back(json::parse_or_throw(line));
    }
    return lines;
}

json::value last_line(const std::string& log) {
    return log_lines(log).back();
}

/// A guard, Zoë, who looks straight at a player who stands still.
struct sim_folder {
    std::string at(const char* name) const { return (folder.path() / name).string(); }

    std::string level_with(const std::string& player) const {
        return folder
            .write("yard.json", R"({"map": ["##########", "#........#", "#........#", "##########"],
                "npcs": [{"name": "Zoë {} %s", "at": [6, 1], "facing": 180}], "player": {"at": [2, 1])" +
                                    player + "}}")
            .string();
    }

    /// Runs fixed shell text in the folder, with the program as `$0`.
    program_result shell(const char* script) const {
        return run_program({"env", "--default-signal", "--chdir", folder.path().string(), "bash", "-o",
                            "pipefail", "-c", script, vigil_program().string()});
    }

    void check_refused(const std::vector<std::string>& arguments, std::string_view cause) const {
        const program_result result = run_vigil(arguments);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_MESSAGE(result.err.find(cause) != std::string::npos, result.err);
    }

    scratch_folder folder;
    std::string yard = level_with("");
};

TEST_CASE_FIXTURE(sim_folder, "sim prints a fight as the event log, up to the player's death") {
    const program_result result = run_vigil({"sim", yard, "--seconds", "60", "--sample", "0.5"});
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    const json::array lines = log_lines(result.out);
    CHECK(lines[0] ==
          json::parse_or_throw(
              R"({"t": 0, "event": "state", "who": "player", "at": [2, 1], "facing": 0, "health": 100})"));
    CHECK(lines[1]["facing"] == 180);

    std::vector<std::string> firsts;
    double time = 0;
    double damage = 0;
    bool held_permit = false;
    for (const json::value& line : lines) {
        const std::string& event = line["event"].string();
        CHECK(line["t"].number() >= std::exchange(time, line["t"].number()));
        if (event == "state") {
            CHECK(std::fmod(time, 0.5) == 0);
            CHECK((line["who"] == "player" || time == 0 || !line["active"].items().empty()));
            held_permit = held_permit || line["holds"] == json::array{"attack"};
        } else if (event == "hit") {
            CHECK(line["who"] == "player");
            CHECK(line["from"] == "Zoë {} %s");
            damage += line["damage"].number();
        }
        if (std::set<std::string>{"spotted", "attack", "hit", "death", "end"}.contains(event) &&
            std::find(firsts.begin(), firsts.end(), event) == firsts.end()) {
            firsts.push_back(event);
        }
    }
    CHECK(firsts == std::vector<std::string>{"spotted", "attack", "hit", "death", "end"});
    CHECK(damage >= 100);
    CHECK(held_permit);
    CHECK(lines.back()["outcome"] == "lost");
    CHECK(time < 60);
}

TEST_CASE_FIXTURE(sim_folder, "sim ends with a win or a timeout, with status 0") {
    folder.write("dash.json", R"({"map": [".$.>"], "player": {"at": [0, 0], "script": [{"run": [3, 0]}]}})");
    CHECK(last_line(run_vigil({"sim", at("dash.json")}).out)["outcome"] == "won");
    const json::value end = last_line(run_vigil({"sim", at("dash.json"), "--seconds", "0.1"}).out);
    CHECK(end["outcome"] == "timeout");
    CHECK(end["t"] == 0.1);
}

TEST_CASE_FIXTURE(sim_folder, "the same seed gives the same log, and another seed or input another course") {
    const auto log_of = [](const char* seed) {
        return run_vigil({"sim", "demo", "--bot", "--seconds", "30", "--sample", "1", "--seed", seed}).out;
    };
    const std::string first = log_of("10");
    CHECK(first == log_of("010"));
    const std::string other = log_of("11");
    CHECK(last_line(first)["hash"] != last_line(other)["hash"]);
    CHECK(first.substr(0, first.rfind("hash")) != other.substr(0, other.rfind("hash")));

    const auto hash_with = [&](const char* player) {
        return last_line(run_vigil({"sim", level_with(player), "--seconds", "1"}).out)["hash"];
    };
    CHECK(hash_with(R"(, "script": [{"walk": [2, 2]}])") != hash_with(R"(, "script": [{"walk": [2, 1.9]}])"));
}

TEST_CASE_FIXTURE(sim_folder,
                  "no option that only watches changes the match, and a replay prints the same log") {
    const program_result plain = run_vigil({"sim", "demo", "--bot", "--seconds", "20"});
    const program_result watched =
        run_vigil({"sim", "demo", "--bot", "--seconds", "20", "--sample", "0.25", "--log-level", "debug",
                   "--record", at("run.vigil"), "--plot", at("run.svg")});
    CHECK(last_line(watched.out) == last_line(plain.out));
    CHECK(read_text(at("run.svg")).find("</svg>") != std::string::npos);

    const program_result replayed = run_vigil({"replay", at("run.vigil"), "--headless", "--sample", "0.25"});
    CHECK(replayed.status == 0);
    CHECK(replayed.out == watched.out);
    CHECK(shell(R"(cat run.vigil | "$0" replay --headless /dev/stdin)").out == plain.out);
}

TEST_CASE_FIXTURE(sim_folder, "a plot names the things that a level lists") {
    CHECK(run_vigil({"sim", "feud", "--seconds", "1", "--plot", at("run.svg")}).status == 0);
    CHECK(read_text(at("run.svg")).find(">west gate</text>") != std::string::npos);
}

TEST_CASE_FIXTURE(sim_folder, "debug messages give each NPC's decisions, and go to the log file too") {
    const program_result result =
        run_vigil({"sim", yard, "--seconds", "3", "--log-level", "debug", "--log-file", at("vigil.log")});
    for (const std::string& messages : {result.err, read_text(at("vigil.log"))}) {
        CHECK(messages.find("debug: 0.02 s: Zoë {} %s: ") != std::string::npos);
        CHECK(messages.find("Chase") != std::string::npos);
    }
}

TEST_CASE_FIXTURE(sim_folder,
                  "a replay that diverges prints its whole log, names the tick and has status 1") {
    run_vigil({"sim", yard, "--seconds", "3", "--record", at("run.vigil")});
    std::string text = read_text(at("run.vigil"));
    char& check_of_tick_10 = text[text.find(R"("checks":")") + 10 + 18];
    check_of_tick_10 = check_of_tick_10 == '0' ? '1' : '0';
    const program_result result =
        run_vigil({"replay", "--headless", folder.write("run.vigil", text).string()});
    CHECK(result.status == 1);
    CHECK(result.err.find("at tick 10 ") != std::string::npos);
    CHECK(last_line(result.out)["t"] == 3);
}

TEST_CASE_FIXTURE(sim_folder, "bad usage and bad input get their cause and status 2") {
    check_refused({"simm"}, R"(did you mean "sim"?)");
    check_refused({"sim", "dmeo"}, R"(did you mean "demo"?)");
    check_refused({"sim", level_with(R"(, "scrip": [])")}, "player.scrip");
    for (const char* seconds : {"-1", "nan", "1,5", "1e99"}) {
        check_refused({"sim", "--seconds", seconds}, "expected seconds");
    }
    for (const char* seed : {"-1", "1.5", "18446744073709551616"}) {
        check_refused({"sim", "--seed", seed}, "expected a whole number");
        check_refused({"play", "--seed", seed}, "expected a whole number");
        check_refused({"test", yard, "--seed", seed}, "expected a whole number");
    }
    check_refused({"play", "--at", "nan"}, "expected seconds");
    check_refused({"test", yard, "--min-coverage", "nan"}, "expected a percentage");
    check_refused({"replay", "--headless", yard}, "is not a recording");
    check_refused({"replay", "--headless", at("none.vigil")}, "No such file");
    check_refused({"sim", "--plot", at("both"), "--record", at("both")}, "both the plot and the recording");
    check_refused({"sim", "--plot", at("run.png")}, "ending in .svg");
}

TEST_CASE_FIXTURE(sim_folder, "a level that is given where an output's name should be is left as it is") {
    const std::string before = read_text(yard);
    for (const char* option : {"--record", "--plot", "--log-file"}) {
        check_refused({"sim", "--log-level", "debug", option, yard}, "another name");
    }
    CHECK(read_text(yard) == before);
}

TEST_CASE_FIXTURE(sim_folder, "on a full disk each output fails with its cause and status 2") {
    for (const char* script :
         {R"("$0" sim yard.json >/dev/full)", R"("$0" nodes >/dev/full)",
          R"("$0" sim yard.json --record /dev/full)", R"("$0" sim yard.json --plot /dev/full)",
          R"("$0" sim yard.json --log-level debug --log-file /dev/full)"}) {
        const program_result result = shell(script);
        CHECK_MESSAGE(result.status == 2, std::string(script));
        CHECK_MESSAGE(result.err.find("No space left on device") != std::string::npos, result.err);
    }
}

TEST_CASE_FIXTURE(sim_folder,
                  "a disk that fills during a run leaves a recording that opens, and the old plot") {
    CHECK(shell(R"(ulimit -f 100; "$0" sim demo --seconds 9000 --record run.vigil >/dev/null)").status == 2);
    const program_result replayed = run_vigil({"replay", "--headless", at("run.vigil")});
    CHECK(replayed.status == 0);
    CHECK(replayed.err.find("cut short") != std::string::npos);
    CHECK(last_line(replayed.out)["t"].number() > 60);

    folder.write("old.svg", "<svg/>");
    CHECK(shell(R"(ulimit -f 1; "$0" sim demo --plot old.svg)").status == 2);
    CHECK(read_text(at("old.svg")) == "<svg/>");
}

TEST_CASE_FIXTURE(sim_folder,
                  "in a read-only folder a run works, and one that writes fails before it starts") {
    fs::permissions(folder.path(), fs::perms::owner_read | fs::perms::owner_exec);
    // Root could write there regardless, so it gives that right up.
    const auto run_there = [&](const std::string& command) {
        return shell(
            (std::string(geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "") + command).c_str());
    };
    if (run_there("test ! -w .").status != 0) {
        MESSAGE("no folder can be made read-only here");
    } else {
        CHECK(run_there(R"("$0" sim yard.json)").status == 0);
        for (const std::string option : {"--record a", "--plot a.svg", "--log-file a"}) {
            const program_result result = run_there(R"("$0" sim yard.json )" + option);
            CHECK(result.status == 2);
            CHECK(result.out.empty());
            CHECK_MESSAGE(result.err.find("Permission denied") != std::string::npos, result.err);
        }
    }
    fs::permissions(folder.path(), fs::perms::owner_all);
}

TEST_CASE_FIXTURE(sim_folder, "a closed pipe stops a run quietly, but not before its files are finished") {
    for (const char* script : {R"("$0" sim demo --seconds 1e7 --sample 0.1 | head -1)",
                               R"("$0" sim demo --seconds 100 --sample 0.1 --record run.vigil | head -1)",
                               R"("$0" replay --headless run.vigil --sample 0.1 | head -1)"}) {
        const program_result result = shell(script);
        CHECK_MESSAGE(result.status == 0, std::string(script));
        CHECK(result.err.empty());
    }
    CHECK(run_vigil({"replay", "--headless", at("run.vigil")}).out ==
          run_vigil({"sim", "demo", "--seconds", "100"}).out);
}

TEST_CASE_FIXTURE(sim_folder, "with standard output closed, the log does not end up in the recording") {
    CHECK(shell(R"("$0" sim yard.json --sample 1 --record run.vigil >&-)").status == 2);
    CHECK(run_vigil({"replay", "--headless", at("run.vigil")}).status == 0);
}

TEST_CASE_FIXTURE(sim_folder, "Ctrl-C finishes the log, the recording and the plot, and ends by the signal") {
    const program_result result = shell(R"(
        env --default-signal "$0" sim demo --seconds 1e7 --sample 1 --record run.vigil --plot run.svg >log &
        while [ ! -s log ] && kill -0 $!; do sleep 0.01; done
        kill -INT $!; wait $!)");
    CHECK(result.status == 130);
    CHECK(result.err.find("interrupted after") != std::string::npos);
    const program_result replayed = run_vigil({"replay", "--headless", at("run.vigil"), "--sample", "1"});
    CHECK(replayed.err.empty());
    CHECK(replayed.out == read_text(at("log")));
    CHECK(read_text(at("run.svg")).find("</svg>") != std::string::npos);
}

TEST_CASE("the manual has every command, every option of sim and every event") {
    const std::string manual = read_text(source_folder() / "docs/commands.md");
    const auto check_listed = [&](const std::string& text) {
        CHECK_MESSAGE(manual.find(text) != std::string::npos, text);
    };
    for (const match::event_declaration& each : match::event_declarations()) {
        check_listed("`" + std::string(each.name) + "`");
    }
    std::istringstream options(run_vigil({"sim", "--help"}).out);
    for (std::string word; options >> word;) {
        if (word.starts_with("--") && word.find_first_of(";`") == std::string::npos) {
            check_listed("`" + word);
        }
    }
    const std::string help = run_vigil({"--help"}).out;
    std::istringstream commands(help.substr(help.find("\n  check ")));
    for (std::string line; std::getline(commands, line);) {
        if (line.starts_with("  ") && line[2] != ' ') {
            check_listed("`vigil " + line.substr(2, line.find(' ', 2) - 2));
        }
    }
}

} // namespace
} // namespace vigil::tests
