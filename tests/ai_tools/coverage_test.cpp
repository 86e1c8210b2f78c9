#include "tests/ai_tools/workshop.hpp"

using namespace vigil;
using namespace vigil::tests;

TEST_CASE("coverage counts a game's own ticks") {
    const auto known = workshop_catalogue();
    workshop shop;
    ai::population crew(ai::parse_tree(worker_tree, known));
    crew.add({0});
    ai::coverage covered;
    crew.observe(&covered);
    CHECK(covered.percent() == 0);

    crew.tick(shop, 0);
    CHECK(covered.percent() == 75);
    CHECK(contains(covered.text(), "never true    conditional \"Meal\""));
    CHECK(contains(covered.text(), "never entered eat"));

    shop.hunger[0] = 9;
    crew.tick(shop, 1);
    CHECK(covered.percent() == 100);
    CHECK(contains(covered.text(), "1 of 1 condition went both ways"));

    covered.add(ai::parse_tree(R"({"root": {"type": "eat"}})", known));
    CHECK(covered.percent() == 80);
    CHECK(covered.files().size() == 2);
}

TEST_CASE("coverage of a file that is edited on the way is of its last version") {
    const auto known = workshop_catalogue();
    const scratch_folder folder;
    const auto file = folder.write("worker.json", worker_tree);
    workshop shop;
    ai::tree_watcher watcher(file, known);
    ai::population crew(watcher.tree());
    crew.add({0});
    ai::coverage covered;
    crew.observe(&covered);
    crew.tick(shop, 0);
    folder.write("worker.json", R"({"root": {"type": "reactive_selector", "children": [
        {"type": "idle", "name": "<b>&\u001b"}, {"type": "work", "name": "Work"}, {"type": "eat"}]}})");
    REQUIRE(watcher.update(crew, shop));
    crew.tick(shop, 1);

    REQUIRE(covered.files().size() == 1);
    const ai::covered_file last = covered.files().begin()->second;
    CHECK(last.nodes.size() == 4);
    CHECK(last.nodes.at({1}).entries == 1);
    CHECK(last.nodes.at({2}).entries == 0);
    CHECK(contains(covered.page(), R"(&lt;b&gt;&amp;\u001b)"));
}
