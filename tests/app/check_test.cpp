#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/parse.hpp>

#include <doctest/doctest.h>

using namespace vigil;
using tests::run_vigil;
using tests::source_folder;
namespace fs = std::filesystem;

using tests::has;

TEST_CASE("every shipped level, tree and NPC type passes with no warning, and points to its schema") {
    const auto result =
        run_vigil({"check", "--strict", source_folder() / "levels", source_folder() / "assets"});
    CHECK_MESSAGE(result.status == 0, result.err);
    for (const char* line :
         {"demo.json: ok (level)", "bot.json: ok (behaviour tree)", "hound.json: ok (NPC type)"}) {
        CHECK_MESSAGE(has(result.out, line), result.out);
    }
    for (const char* folder : {"levels", "assets/npcs", "assets/trees"}) {
        for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
            if (entry.path().extension() == ".json") {
                const json::value root = json::parse_or_throw(tests::read_text(entry.path()));
                CHECK_MESSAGE(json::disk().exists(json::beside(entry.path(), root["$schema"].string())),
                              entry.path());
            }
        }
    }
}

TEST_CASE("somebody else's schema of the same name is not replaced") {
    const tests::scratch_folder folder;
    constexpr std::string_view theirs =
        R"({"$schema": "http://json-schema.org/draft-07/schema#", "title": "Level"})";
    const auto file = folder.write("level.schema.json", theirs);
    CHECK(run_vigil({"schema", "--write", folder.path()}).status == 2);
    CHECK(tests::read_text(file) == theirs);
}

TEST_CASE("the shipped schemas are those of the present declarations") {
    const tests::scratch_folder folder;
    REQUIRE(run_vigil({"schema", "--write", folder.path()}).status == 0);
    const auto written = json::disk().list(folder.path());
    CHECK(written.size() == json::disk().list(source_folder() / "assets/schemas").size());
    for (const fs::path& file : written) {
        const bool is_current =
            tests::read_text(file) == tests::read_text(source_folder() / "assets/schemas" / file.filename());
        CHECK_MESSAGE(is_current, file.filename(),
                      " is out of date; run: vigil schema --write assets/schemas");
    }
    CHECK(run_vigil({"schema", "level"}).out == tests::read_text(folder.path() / "level.schema.json"));
    CHECK(has(run_vigil({"schema", "levle"}).err, R"(did you mean "level"?)"));
}

TEST_CASE(
    "a level's own, its paths' and its tree's problems come at once, and sim refuses it in the same words") {
    const tests::scratch_folder folder;
    folder.write("mes niveaux é/odd.json",
                 R"({"root": {"type": "sequnce", "children": [{"type": "idle"}]}})");
    const auto level =
        folder.write("mes niveaux é/cour {0}.json", R"({"map": ["..#.>"], "player": {"at": [0, 0]},
        "npcs": [{"name": "守衛 {} %s", "at": [2, 0], "tree": "odd.json"}, {"at": [1, 0], "stats": {"sped": 1}, "blackboard": {"x": 1}}]})");
    const auto checked = run_vigil({"check", level});
    const auto simulated = run_vigil({"sim", level, "--seconds", "1"});
    CHECK(checked.status == 2);
    CHECK(simulated.status == 2);
    CHECK(checked.out == level.string() + ": 5 errors (level)\n");
    for (const char* message :
         {R"(cour {0}.json: npcs[1].stats.sped: unknown stat "sped"; did you mean "speed"?)",
          R"(npcs[0].at: "守衛 {} %s" at [2, 0] is inside a wall)",
          "map[0]: the exit at [4, 0] cannot be reached", R"(did you mean "sequence"?)",
          R"(npcs[1].blackboard.x: unknown blackboard key "x")"}) {
        CHECK_MESSAGE(has(checked.err, message), checked.err);
        CHECK_MESSAGE(has(simulated.err, message), simulated.err);
    }
}

TEST_CASE("each kind of file is known by its fields, and checked as what it is") {
    const tests::scratch_folder folder;
    const std::tuple<const char*, const char*, const char*> cases[] = {
        {R"({"mpa": ["."], "player": {"at": [0, 0]}})", "(level)", R"(did you mean "map"?)"},
        {R"({"root": {"type": "wait", "secnds": 1}})", "(behaviour tree)", R"(did you mean "seconds"?)"},
        {R"({"extends": "guard", "blackboard": {"none_such": 1}})", "(NPC type)", "unknown blackboard key"},
        {R"({"level": "demo", "seconds": 1, "expect": [{"event": "spoted"}]})", "(scenario)",
         R"(did you mean "spotted"?)"},
        {R"({"tree": {"root": {"type": "A"}}, "mocks": {"A": "X"}, "ticks": 1})", "(trace)", "mocks.A"},
        {R"({"layers": [], "tilesets": []})", "1 error", "convert it with vigil import"},
        {"[1,]", "1 error", "line 1, column 3: trailing comma"},
    };
    for (const auto& [text, summary, message] : cases) {
        const auto result = run_vigil({"check", folder.write("a.json", text)});
        CHECK(result.status == 2);
        CHECK_MESSAGE(has(result.out, summary), result.out);
        CHECK_MESSAGE(has(result.err, message), result.err);
    }
}

TEST_CASE("warnings fail only a strict check, and a missing file does not stop the others") {
    const tests::scratch_folder folder;
    const auto tree = folder.write(
        "a.json", R"({"root": {"type": "sequence", "children": [{"type": "idle"}, {"type": "idle"}]}})");
    const auto lenient = run_vigil({"check", tree});
    CHECK(lenient.status == 0);
    CHECK(has(lenient.out, "ok, 1 warning"));
    CHECK(run_vigil({"check", "--strict", tree}).status == 2);
    const auto both = run_vigil({"check", folder.path() / "missing.json", tree});
    CHECK(both.status == 2);
    CHECK(has(both.out, "a.json: ok"));
}

TEST_CASE("shipped levels are tidy, so that an edit in the editor changes only its own lines") {
    const auto result = run_vigil({"tidy", "--check", source_folder() / "levels"});
    CHECK_MESSAGE(result.status == 0, result.err);
}

TEST_CASE("tidying lays a file out, and drops comments only when forced") {
    const tests::scratch_folder folder;
    const std::string typed = R"({"map": ["..", ".."], /* why */ "player": {"at": [0,0]}})";
    const auto level = folder.write("a.json", typed);
    CHECK(has(run_vigil({"tidy", level}).err, "has comments"));
    CHECK(tests::read_text(level) == typed);
    CHECK(run_vigil({"tidy", "--force", level}).status == 0);
    CHECK(tests::read_text(level) ==
          "{\n  \"map\": [\n    \"..\",\n    \"..\"\n  ],\n  \"player\": {\"at\": [0, 0]}\n}\n");
    CHECK(run_vigil({"tidy", "--check", level}).status == 0);
    CHECK(run_vigil({"tidy", "--check", folder.write("b.json", "[ ]")}).status == 2);
}

TEST_CASE("tidying leaves other programs' files alone, and changes no value") {
    const tests::scratch_folder folder;
    const std::map<std::string, std::string> others{
        {"package.json", R"({"name":"x","scripts":{}})"},
        {"tsconfig.json", R"({"extends":"./package.json"})"},
        {"eslint.json", R"({"root":true})"},
        {"page.json", R"({"root":{"type":"root","children":[]}})"},
        {"scores.json", R"({"level":3,"seed":1})"},
        {"map.json", R"({"tilesets":[],"map":[]})"}};
    for (const auto& [name, text] : others) {
        folder.write(name, text);
    }
    const auto tree = folder.write("tree.json", R"({"root":{"type":"wait","seconds":9007199254740993}})");
    const auto type = folder.write("type.json", R"({"extends":"guard"})");
    CHECK(run_vigil({"tidy", folder.path()}).status == 0);
    CHECK(tests::read_text(tree) ==
          "{\n  \"root\": {\"type\": \"wait\", \"seconds\": 9007199254740993}\n}\n");
    CHECK(tests::read_text(type) == "{\n  \"extends\": \"guard\"\n}\n");
    CHECK(has(run_vigil({"tidy", folder.path() / "package.json"}).err, "left alone"));
    for (const auto& [name, text] : others) {
        CHECK(tests::read_text(folder.path() / name) == text);
    }
}

TEST_CASE("checking a recording says what it is") {
    CHECK(has(run_vigil({"check", source_folder() / "tests/formats/1/match.vigil"}).err, "is a recording"));
}

TEST_CASE("escape codes and line breaks in names do not reach the terminal") {
    const tests::scratch_folder folder;
    const auto tree =
        folder.write("a\x1b[2J\nb.json", R"({"root": {"type": "idle", "x\u001b\n\u009by": 1}})");
    const auto trace = folder.write("t.trace.json", R"({"tree": {"root": {"type": "a\u001b\nb"}},
        "mocks": {"a\u001b\nb": "S"}, "ticks": 1})");
    for (const auto& result : {run_vigil({"check", tree}), run_vigil({"tidy", tree}),
                               run_vigil({"trace", trace}), run_vigil({"check", "--\x1b\nb", tree})}) {
        const std::string said = result.out + result.err;
        CHECK_MESSAGE(has(said, "\\u001b"), said);
        CHECK_FALSE((has(said, "\x1b") || has(said, "\xc2\x9b") || has(said, "\nb")));
    }
}
