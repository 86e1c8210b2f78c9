#include "game/level/shipped.hpp"
#include "game/testing/suite.hpp"
#include "tests/support/page_examples.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

using namespace vigil;

namespace {

/// Puts `greeting` first among the children of the node named Greet.
void add_greeting(json::value& node, const json::value& greeting) {
    if (node.find("child") != nullptr) {
        add_greeting(node.edit("child"), greeting);
    } else if (node.find("children") != nullptr) {
        auto& children = node.edit("children").edit_items();
        for (json::value& child : children) {
            add_greeting(child, greeting);
        }
        if (node["name"].string() == "Greet") {
            children.insert(children.begin(), greeting);
        }
    }
}

} // namespace

TEST_CASE("a festival greeting is added to the shopkeeper by editing his tree alone, as the manual says") {
    json::memory_files files(json::disk());
    const std::vector<std::filesystem::path> scenario{"/festival.scenario.json"};
    files.put(scenario.front(), R"({"level": "shop", "seconds": 8, "expect": [
        {"order": [{"event": "say", "with": {"text": "Happy festival!"}}, {"event": "trade"}]},
        {"event": "say", "with": {"text": {"contains": "Welcome"}}, "never": true}]})");
    const auto unmet_expectations = [&] {
        const auto result = testing::run_suite(scenario, {.files = &files}).tests.front();
        REQUIRE(result.input_errors == "");
        return result.failures.size();
    };
    const auto tree_file = level::shipped_folder("assets") / "trees" / "shopkeeper.json";
    auto tree = json::parse_or_throw(files.read(tree_file));
    add_greeting(tree.edit("root"), json::parse_or_throw(tests::examples_in("cast.md").front().text));

    for (const bool festival : {false, true}) {
        tree.edit("blackboard").set("festival", festival);
        files.put(tree_file, json::to_compact(tree));
        CHECK(unmet_expectations() == (festival ? 0 : 2));
    }
}
