#include "tests/ai_tools/workshop.hpp"

using namespace vigil;
using namespace vigil::tests;

TEST_CASE("a tree watcher takes good edits, subtrees' too, and keeps the old tree through bad ones") {
    const auto known = workshop_catalogue();
    const scratch_folder folder;
    const auto file = folder.write("top.json", R"({"root": {"type": "subtree", "file": "part.json"}})");
    CHECK_THROWS_AS(ai::tree_watcher(file, known), json::load_error);

    const auto part = folder.write("part.json", R"({"root": {"type": "work"}})");
    workshop shop;
    ai::tree_watcher watcher(file, known);
    ai::population crew(watcher.tree());
    crew.add({0});
    CHECK_FALSE(watcher.update(crew, shop));

    // The same size and the same time, as on a system that keeps whole seconds.
    const auto written = std::filesystem::last_write_time(part);
    folder.write("part.json", R"({"root": {"type": "eat" }})");
    std::filesystem::last_write_time(part, written);
    CHECK(watcher.update(crew, shop));
    crew.tick(shop, 0);
    CHECK(shop.meals == 1);

    folder.write("part.json", R"({"root": {"type": "subtree", "file": "later.json"}})");
    CHECK_FALSE(watcher.update(crew, shop));
    CHECK(contains(watcher.problems().text(), "later.json"));
    crew.tick(shop, 1);
    CHECK(shop.meals == 2);

    folder.write("later.json", R"({"root": {"type": "work"}})");
    CHECK(watcher.update(crew, shop));
    CHECK(watcher.problems().empty());
}
