#include "game/level/stats.hpp"
#include "tests/support/page_examples.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

using namespace vigil;

namespace {

tests::program_result run_in(const tests::scratch_folder& folder, const std::string& arguments) {
    std::vector<std::string> command{"env", "-C", folder.path().string(), tests::vigil_program().string()};
    std::istringstream words(arguments);
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});
    return tests::run_program(command);
}

} // namespace

TEST_CASE("every example file in the level pages loads, and every command in them runs") {
    for (const std::string page : {"first-level.md", "levels.md", "things.md", "director.md", "import.md"}) {
        const tests::scratch_folder folder;
        std::vector<std::string> commands;
        for (const tests::example& each : tests::examples_in(page)) {
            std::istringstream lines(each.language == "sh" ? each.text : "");
            for (std::string line; std::getline(lines, line);) {
                if (!line.starts_with("vigil play")) {
                    commands.push_back(line.substr(line.find(' ')));
                }
            }
            if (each.language == "json" || each.language == "xml") {
                REQUIRE_FALSE(each.file.empty());
                folder.write(each.file, each.text);
            }
        }
        CHECK_FALSE(commands.empty());
        commands.emplace_back("check --strict .");
        for (const std::string& command : commands) {
            const auto result = run_in(folder, command);
            CHECK_MESSAGE(result.status == 0, page, ": ", command, "\n", result.err);
        }
    }
}

TEST_CASE("the tutorial's mistakes get the messages that it shows") {
    const tests::scratch_folder folder;
    std::string shown;
    for (tests::example each : tests::examples_in("first-level.md")) {
        if (each.file == "heist.json") {
            each.text.replace(each.text.find("[18, 4]"), 7, "[20, 4]");
            folder.write(each.file, each.text.replace(each.text.find("sight_range"), 11, "sight_rnage"));
        }
        shown += each.language == "text" ? each.text : "";
    }
    CHECK(run_in(folder, "check heist.json").err == shown);
}

TEST_CASE("the reference lists every stat with its defaults") {
    const std::string page = tests::read_text(tests::source_folder() / "docs/levels.md");
    for (const level::stat_declaration& stat : level::stat_declarations) {
        const float usual = level::stats{}.*stat.member;
        const float player = level::player_stats().*stat.member;
        const std::string row =
            fmt::format("| `{}` | {} | {}| {} | {} |", stat.name, usual,
                        player == usual ? "" : fmt::format("{} ", player), stat.unit, stat.description);
        CHECK_MESSAGE(page.find(row) != page.npos, "docs/levels.md needs the row: ", row);
    }
}
