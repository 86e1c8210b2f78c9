#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <doctest/doctest.h>

using namespace vigil::tests;

TEST_CASE("vigil replay prints the recorded log whole, though the guards now behave differently") {
    const scratch_folder folder;
    const auto file = folder.path() / "run.vigil";
    const auto played = run_vigil({"sim", "demo", "--bot", "--seconds", "40", "--record", file});
    std::string text = read_text(file);
    const std::string speed = R"(chase_speed\":)";
    text.insert(text.find(speed) + speed.size(), R"(2,\"turn_speed\":2)");
    const auto altered = folder.write("altered.vigil", text);

    const auto replayed = run_vigil({"replay", altered, "--headless"});
    CHECK(replayed.status == 1);
    CHECK(has(replayed.err, "diverges"));
    CHECK(replayed.out == played.out);
    CHECK(run_vigil({"replay", altered, "--headless", "--play-again"}).out != played.out);
}
