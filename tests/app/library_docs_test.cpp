#include "tests/support/page_examples.hpp"

#include <doctest/doctest.h>

using namespace vigil;

namespace {

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
}

} // namespace

TEST_CASE("the node reference is current") {
    const bool is_current = tests::run_vigil({"nodes", "--markdown"}).out ==
                            tests::read_text(tests::source_folder() / "docs/nodes.md");
    CHECK_MESSAGE(is_current, "run: build/vigil nodes --markdown > docs/nodes.md");
}

TEST_CASE("the library guide's code is taken from the examples") {
    int blocks = 0;
    std::vector<tests::example> shown;
    for (const char* const page : {"library.md", "leaves.md", "game-data.md"}) {
        const auto found = tests::examples_in(page);
        shown.insert(shown.end(), found.begin(), found.end());
    }
    for (const tests::example& each : shown) {
        if (each.language == "cpp" || each.language == "json") {
            ++blocks;
            REQUIRE_FALSE(each.file.empty());
            const bool is_there = tests::has(
                without_spaces(tests::read_text(tests::source_folder() / "ai/examples" / each.file)),
                without_spaces(each.text));
            CHECK_MESSAGE(is_there, "ai/examples/", each.file, " does not have:\n", each.text);
        }
    }
    CHECK(blocks > 0);
}

TEST_CASE("the files in the page on trees load without a warning, and its trace passes") {
    const tests::scratch_folder folder;
    for (const tests::example& each : tests::examples_in("trees.md")) {
        if (each.language == "json") {
            REQUIRE_FALSE(each.file.empty());
            folder.write(each.file, each.text);
        }
    }
    const auto checked = tests::run_vigil({"check", "--strict", folder.path().string()});
    CHECK_MESSAGE(checked.status == 0, checked.err);
    const auto traced = tests::run_vigil({"test", folder.path().string()});
    CHECK_MESSAGE(tests::has(traced.out, "1 passed, 0 failed"), traced.out, traced.err);
}
