#include "tests/support/page_examples.hpp"

#include <doctest/doctest.h>

using namespace vigil;

TEST_CASE("the page on your own game can be followed, outside the checkout") {
    const tests::scratch_folder home;
    const std::filesystem::path checkout = home.path() / "checkout";
    std::filesystem::create_directories(checkout);
    std::filesystem::create_directory_symlink(tests::vigil_program().parent_path(), checkout / "build");
    std::filesystem::create_directory_symlink(tests::source_folder() / "ai", checkout / "ai");

    const std::string source = tests::read_text(tests::source_folder() / "ai/examples/colony/playtest.cpp");
    std::string script = "PATH=~/.local/bin:$PATH\ncd ~/checkout\n";
    for (const tests::example& each : tests::examples_in("your-game.md")) {
        script += each.language == "sh" && each.file.empty() ? each.text : "";
        std::istringstream lines(each.language == "cpp" && each.file.empty() ? each.text : "");
        for (std::string line; std::getline(lines, line);) {
            CHECK_MESSAGE(tests::has(source, line), line);
        }
    }
    const auto result = tests::run_program(
        {"env", "HOME=" + home.path().string(), std::string("CXX=") + VIGIL_CXX, "bash", "-ec", script});
    REQUIRE_MESSAGE(result.status == 0, result.out, result.err);
    CHECK_FALSE(tests::has(result.err, "run.vtrace"));
    for (const char* said :
         {"colonist.json: ok", "ENTITY.position (vec3)", "At 30 s of 0.05 s to 120 s", "Wolf runs wolf.json",
          "trips = ", "\nnot reached: ", "colonist.json: entered "}) {
        CHECK_MESSAGE(tests::has(result.out, said), said, " is not in\n", result.out);
    }
    CHECK(tests::has(tests::read_text(home.path() / "colony/tree.schema.json"), "walk_to"));
    CHECK(tests::has(tests::read_text(home.path() / "colony/report/coverage.html"), "Carry home"));
}
