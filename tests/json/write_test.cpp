#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <random>

using namespace vigil;

namespace {

json::value random_value(std::mt19937& dice, int depth) {
    json::array items;
    json::object members;
    switch (dice() % (depth > 0 ? 7 : 4)) {
    case 0:
        return dice() % 2 == 0 ? json::value{} : json::value(true);
    case 1:
        return std::ldexp(static_cast<double>(dice()) - 2e9, static_cast<int>(dice() % 160) - 100);
    case 2:
        return std::string(dice() % 40, 'x') + "\"\\\n守";
    case 3:
        return vec2{static_cast<float>(dice() % 100) / 10, 3};
    case 4:
        for (auto count = dice() % 6; count > 0; --count) {
            items.push_back(random_value(dice, depth - 1));
        }
        return items;
    default:
        for (auto count = dice() % 6; count > 0; --count) {
            members.push_back({"key" + std::to_string(count), random_value(dice, depth - 1)});
        }
        return members;
    }
}

} // namespace

TEST_CASE("numbers are written as people write them") {
    CHECK(json::to_compact(json::array{1000000, 0.1F, -0.0, 2.5, 1e-9, NAN}) ==
          "[1000000,0.1,0,2.5,1e-09,null]");
}

TEST_CASE("text stays in its script, and bytes that are not UTF-8 cannot break the output") {
    CHECK(json::to_compact("страж") == "\"страж\"");
    CHECK(json::to_compact("a\xFF") == "\"a\uFFFD\"");
}

TEST_CASE("tidy text has a row and a short object to a line") {
    const std::string text = R"({
  "map": [
    "##",
    "#."
  ],
  "player": {"at": [1, 1]},
  "npcs": [
    {"name": "a", "patrol": [[1, 1], "B"]}
  ],
  "root": {"type": "sequence", "children": [
    {"type": "wait"},
    {"type": "idle"}
  ]}
}
)";
    CHECK(json::to_tidy(json::parse_or_throw(text)) == text);
}

TEST_CASE("whatever is written reads back the same") {
    std::mt19937 dice(1);
    for (int round = 0; round < 500; ++round) {
        const json::value original = random_value(dice, 5);
        REQUIRE(json::parse_or_throw(json::to_compact(original)) == original);
        REQUIRE(json::parse_or_throw(json::to_tidy(original)) == original);
    }
}

TEST_CASE("changing a copy leaves the original alone, and keeps order and spelling") {
    const json::value original = json::parse_or_throw(R"({"B": {"list": [1]}, "a": 2})");
    json::value copy = original;
    copy.edit("b").edit("list").edit_items().emplace_back(2);
    copy.set("c", 3);
    copy.erase("A");
    CHECK(json::to_compact(original) == R"({"B":{"list":[1]},"a":2})");
    CHECK(json::to_compact(copy) == R"({"B":{"list":[1,2]},"c":3})");
}
