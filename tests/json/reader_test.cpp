#include <vigil/json/reader.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

using namespace vigil;
namespace shapes = json::shapes;

namespace {

json::shape room_shape() {
    const json::shape lamp = shapes::record({
        {"at", shapes::point(), "Where.", {}, true},
        {"colour", shapes::choice({"red", "green"}, "colour"), "Which.", "red"},
        {"count", shapes::integer({1, 9}), "How many."},
    });
    return shapes::file({{"lamps", shapes::list(shapes::either({lamp, shapes::string()})), "All."},
                         {"flags", shapes::dictionary(shapes::boolean()), ""}});
}

std::string checked(std::string_view text) {
    json::diagnostics problems;
    const json::value root = json::parse_or_throw(text);
    const bool passed = json::reader(root, {"a.json", ""}, problems).check(room_shape());
    CHECK(passed == problems.empty());
    return problems.text();
}

} // namespace

TEST_CASE("field names and choices may be in any letter case, and 3.0 is 3") {
    CHECK(checked(R"({"LAMPS": ["x", {"Count": 3.0, "At": [1, 2], "colour": "Green"}], "format": 1.0})")
              .empty());
}

TEST_CASE("all problems are listed at once, each with its place and fix") {
    CHECK(
        checked(
            R"({"lamps": [{"at": [1, "2"], "colour": "gren", "cuont": 1}, 7, {"count": 12}, {"at": [1], "AT": [1, 2]}],
                      "flags": {"lit": 1}, "format": 2})") ==
        R"(a.json: format: format 2 is newer than this version of Vigil reads; update Vigil
a.json: lamps[0].cuont: unknown field "cuont"; did you mean "count"?
a.json: lamps[0].at[1]: expected a number, found the string "2"; remove the quotes
a.json: lamps[0].colour: unknown colour "gren"; did you mean "green"?
a.json: lamps[1]: expected an object or a string, found 7
a.json: lamps[2]: the field "at" is missing; add it
a.json: lamps[2].count: 12 is out of range; use a value from 1 to 9
a.json: lamps[3].AT: "at" is given twice; keep one
a.json: lamps[3].at: expected a point [x, y], found a list of 1
a.json: flags.lit: expected true or false, found 1)");
}

TEST_CASE("getters are silent on what is absent, and repeat nothing that a check found") {
    const json::value root = json::parse_or_throw(R"({"lamps": [{"at": [1, 2], "count": 1.5}]})");
    json::diagnostics problems;
    const json::reader file(root, {"a.json", "room"}, problems);
    CHECK_FALSE(file["missing"]["deeper"].number());
    CHECK(file["missing"].items().empty());
    CHECK(problems.empty());
    file.check(room_shape());
    CHECK(file["lamps"].item(0)["at"].point() == vec2{1, 2});
    CHECK_FALSE(file["lamps"].item(0)["count"].integer());
    CHECK(problems.text() == "a.json: room.lamps[0].count: expected a whole number, found 1.5");
}

TEST_CASE("a path is relative to its file, with either kind of slash") {
    const json::value root = "..\\trees/é.json";
    json::diagnostics problems;
    CHECK(json::reader(root, {"my levels/a/b.json", ""}, problems).path() == "my levels/trees/é.json");
}

TEST_CASE("a flood of problems is cut short, and warnings cannot hide an error") {
    json::diagnostics problems;
    for (int index = 0; index < 1200; ++index) {
        problems.warning({"a.json", std::to_string(index)}, "odd");
    }
    CHECK_FALSE(problems.has_errors());
    problems.error({"a.json", ""}, "wrong");
    CHECK(problems.text().ends_with("a.json: wrong\nand more problems that are not listed"));
}

TEST_CASE("suggestions are near names, or else the choices") {
    CHECK(json::suggest("sight", {"speed", "sight_range"}) == R"(did you mean "sight_range"?)");
    CHECK(json::suggest("sightRange", {"speed", "sight_range"}) == R"(did you mean "sight_range"?)");
    CHECK(json::suggest("dragon", {"guard", "hound"}) == R"(choose from "guard", "hound")");
    CHECK(json::quote("a\x1b[0m\n") == R"("a\u001b[0m\n")");
}

TEST_CASE("a schema says what the check enforces") {
    const json::value lamp =
        json::schema_file("Room", room_shape())["properties"]["lamps"]["items"]["anyOf"].items()[0];
    CHECK(json::to_compact(lamp["required"]) == R"(["at"])");
    CHECK(lamp["additionalProperties"] == false);
    CHECK(json::to_compact(lamp["properties"]["colour"]) ==
          R"({"description":"Which.","default":"red","enum":["red","green"]})");
    CHECK(json::to_compact(lamp["properties"]["count"]) ==
          R"({"description":"How many.","type":"integer","minimum":1,"maximum":9})");
}
