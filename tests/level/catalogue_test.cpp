#include "game/level/catalogue.hpp"
#include "game/level/shipped.hpp"
#include "tests/support/data_folder.hpp"

#include <doctest/doctest.h>

using namespace vigil;

TEST_CASE("a level is found by its path or its name") {
    const tests::data_folder data;
    const auto shipped = level::shipped_folder("levels");
    CHECK(level::find_level("Demo") == shipped / "demo.json");
    CHECK(level::find_level("flanking") == shipped / "lessons/flanking.json");
    CHECK(level::find_level("lessons/flanking.json") == shipped / "lessons/flanking.json");
    const auto own = data.write("cour été.json", "{}");
    CHECK(level::find_level(own.string()) == own);
    CHECK_THROWS_WITH(level::find_level("dmeo"),
                      R"(dmeo: there is no such file or level; did you mean "demo"?)");
}

TEST_CASE("the user's levels join the menu, and an edited copy takes its original's place") {
    const tests::data_folder data;
    const auto before = level::menu_levels();
    const auto copy = data.write("vigil/levels/demo.json", "{}");
    const auto own = data.write("vigil/levels/cellar.json", "{}");
    data.write("vigil/levels/cellar.scenario.json", "{}");
    const auto after = level::menu_levels();
    CHECK(before.front() == level::shipped_folder("levels") / "demo.json");
    CHECK(after.size() == before.size() + 1);
    CHECK(after.front() == copy);
    CHECK(after.back() == own);
    CHECK(level::menu_entries().front().group == "Missions");
    CHECK(level::menu_entries().back().group == level::own_group);
    CHECK(level::find_level("demo") == copy);
    CHECK(level::save_path_for(own) == own);
}
