// Each folder in tests/formats holds files as a release stored them. They are never edited.
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <doctest/doctest.h>

#include <cctype>

using namespace vigil;

TEST_CASE("the levels, types, trees, scenarios and recordings of every released format still open") {
    const tests::scratch_folder reports;
    for (const auto& entry : std::filesystem::directory_iterator(tests::source_folder() / "tests/formats")) {
        const std::filesystem::path& folder = entry.path();
        // The libraries' formats have folders and tests of their own.
        if (std::isdigit(folder.filename().string().front()) == 0) {
            continue;
        }
        INFO(folder.string());
        const auto checked = tests::run_vigil({"check", folder});
        CHECK_MESSAGE(checked.status == 0, checked.err);
        const auto tested = tests::run_vigil({"test", folder, "--output", reports.path()});
        CHECK_MESSAGE(tested.status == 0, tested.out);

        // A later build may play it differently, which is status 1, but has to play all of it.
        const auto replayed = tests::run_vigil({"replay", folder / "match.vigil", "--headless"});
        CHECK_MESSAGE(replayed.status <= 1, replayed.err);
        CHECK(tests::has(replayed.out, R"({"t":5,"event":"end")"));
        // From format 2 on it shows what was recorded, whatever it would play. Only the hash is its own.
        const std::string logged = tests::read_text(folder / "match.log");
        CHECK(replayed.out.starts_with(logged.substr(0, logged.rfind(R"("hash")"))));
    }
}
