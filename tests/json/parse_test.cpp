#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

using namespace vigil;

namespace {

std::string problems_of(std::string_view text) {
    json::diagnostics problems;
    json::parse(text, "a.json", problems);
    return problems.text();
}

} // namespace

TEST_CASE("files as people save them give the same value") {
    const json::value clean = json::parse_or_throw(R"({"at": [3, 1], "name": "страж 守衛"})");
    for (const std::string_view text : {
             "\xEF\xBB\xBF{\"at\": [3, 1], \"name\": \"страж 守衛\"}",
             "{\r\n\t\"at\": [3, 1],\r\n\t\"name\": \"страж 守衛\"\r\n}\r\n",
             "// above\n{\"at\": /* x, y */ [3, 1], \"name\": \"страж 守衛\"} // after",
             R"({"at": [3.0, 1e0], "name": "\u0441траж 守衛"})",
         }) {
        CAPTURE(text);
        CHECK(json::parse_or_throw(text) == clean);
    }
}

TEST_CASE("comments are noticed, and slashes in strings are not comments") {
    json::diagnostics problems;
    CHECK(json::parse("{\"a\": 1 /* why */}", "", problems)->has_comments);
    CHECK(json::parse("{\"a\": \"\\\\\"} // why", "", problems)->has_comments);
    CHECK_FALSE(json::parse(R"({"a": "http://x/* \" //"})", "", problems)->has_comments);
}

TEST_CASE("each syntax mistake is named, at its line and column") {
    const std::pair<std::string_view, std::string_view> mistakes[] = {
        {"{\"a\": [1, 2,]}", "line 1, column 12: trailing comma"},
        {"{\r\n \"é\": 1, // last\r\n}", "line 2, column 8: trailing comma"},
        {"\xEF\xBB\xBF[1,]", "line 1, column 3: trailing comma"},
        {"{\"a\": 1\n \"b\": 2}", "line 1, column 8: a comma is missing"},
        {"[\"##\"\n \"##\"]", "line 1, column 6: a comma is missing"},
        {"[1 2]", "line 1, column 3: a comma is missing"},
        {"{\"a\" 1}", "line 1, column 5: a colon is missing"},
        {"{\"a\": }", "line 1, column 7: a value is missing"},
        {"[1,,2]", "line 1, column 4: a value is missing"},
        {"{'a': 1}", "line 1, column 2: a string is in single or curly quotes"},
        {"{“a”: 1}", "line 1, column 2: a string is in single or curly quotes"},
        {"{name: 1}", "line 1, column 2: unexpected \"name\"; put a field's name in double quotes"},
        {"{\"a\": True}", "line 1, column 7: unexpected \"True\""},
        {"{\"a\": .5}", "line 1, column 7: \".5\" is not a number"},
        {"{\"a\": 05}", "line 1, column 7: \"05\" is not a number"},
        {"{\"a\": 1e999}", "line 1, column 7: \"1e999\" is not a number"},
        {"{\"a\": \"b,\n\"c\": 1}", "line 1, column 7: this string has no closing quote"},
        {"{\"a\": \"b", "line 1, column 7: this string has no closing quote"},
        {R"({"a": "c:\game"})", "a backslash in a string"},
        {"{\"a\": \"\t\"}", "a string holds a tab"},
        {"{\"a\": \"caf\xE9\"}", "the text is not UTF-8"},
        {"{\"a\": [1,\n2}", "line 2, column 2: } does not match the [ at line 1, column 7"},
        {"{\"a\": [1, 2]\n", "line 1, column 1: the file ends before this { is closed"},
        {"{\"a\": 1}}", "line 1, column 9: there is more text after the end"},
        {"{\"a\": 1 /* open", "line 1, column 9: this comment is never closed"},
        {"# note\n{}", "line 1, column 1: # starts no comment"},
        {" \n", "the file is empty"},
        {"", "the file is empty"},
        {{"\xFF\xFE{\0}\0", 6}, "the file is UTF-16"},
        {{"{\"a\": 1}\0x", 10}, "there is more text after the end"},
    };
    for (const auto& [text, message] : mistakes) {
        const std::string found = problems_of(text);
        INFO(found);
        CHECK(found.starts_with("a.json: "));
        CHECK(found.find(message) != found.npos);
    }
}

TEST_CASE("every cut of a file is refused with a message") {
    const std::string text =
        "\xEF\xBB\xBF{\"a\": [1.5, true, null], /* c */ \"é\\n\": {\"b\": \"\\u00e9\"} // d\n}";
    for (std::size_t length = 0; length < text.size(); ++length) {
        CAPTURE(length);
        CHECK_FALSE(problems_of(text.substr(0, length)).empty());
    }
}

TEST_CASE("a key given twice is an error at its path, in small and large objects") {
    CHECK(problems_of(R"({"npcs": [{}, {"at": 1, "at": 2}]})") ==
          R"(a.json: npcs[1].at: "at" is given twice; keep one)");
    std::string large = "{";
    for (int key = 0; key < 40; ++key) {
        large += "\"k" + std::to_string(key) + "\": 0, ";
    }
    CHECK(problems_of(large + "\"last\": 0}").empty());
    CHECK(problems_of(large + "\"k7\": 0}") == R"(a.json: k7: "k7" is given twice; keep one)");
}

TEST_CASE("nesting is allowed up to its limit") {
    CHECK(problems_of(std::string(256, '[') + std::string(256, ']')).empty());
    CHECK(problems_of(std::string(257, '[') + std::string(257, ']')).find("limit of 256") !=
          std::string::npos);
}

TEST_CASE("a missing file gets the nearest name, where it was named") {
    json::memory_files files(json::file_texts{{"trees/guard.json", "{}"}});
    json::diagnostics problems;
    CHECK_FALSE(json::load("trees/gaurd.json", files, problems, {"a.json", "tree"}));
    CHECK(
        problems.text() ==
        R"(a.json: tree: trees/gaurd.json cannot be read (No such file or directory); did you mean "guard.json"?)");
}
