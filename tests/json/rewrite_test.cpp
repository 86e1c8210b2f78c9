#include <vigil/json/parse.hpp>
#include <vigil/json/rewrite.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <random>

namespace {

using vigil::json::array;
using vigil::json::object;
using vigil::json::value;

constexpr std::string_view typed_tree = R"(// The night watch.
{
    "seed" : 18446744073709551615,
    "root": {"type": "selector", "children": [ // in order
        // First, run.
        {"type": "flee", "speed": 1.50},   // fast

        {"type": "sequence", "children": [
            {"type": "look", /* slowly */ "for": 1e1},
            {"type": "walk"}
        ]},
        {"type": "idle"} // last
    ]}
}
)";

template <class Edit>
std::string after_edit(std::string_view text, Edit edit) {
    const value root = vigil::json::parse_or_throw(text);
    value edited = root;
    edit(edited);
    std::string written = vigil::json::patched(text, root, edited);
    CHECK_MESSAGE(vigil::json::parse_or_throw(written) == edited, written);
    return written;
}

array& branches(value& tree) {
    return tree.edit("root").edit("children").edit_items();
}

std::string typed_but(std::string_view before, std::string_view after,
                      std::string text = std::string(typed_tree)) {
    return text.replace(text.find(before), before.size(), after);
}

void mutate(value& part, const value& whole, std::mt19937& random) {
    const std::size_t size = part.items().size() + part.members().size();
    const std::size_t at = random() % (size + 1);
    const value fresh = array{3, "x//y", array{}, object{{"k", array{1, 2}}}, whole["root"]}[random() % 5];
    const auto change = [&](auto& items, const auto& added) {
        const auto place = items.begin() + static_cast<std::ptrdiff_t>(at);
        if (at == size || random() % 3 == 0) {
            items.insert(place, added);
        } else if (random() % 2 == 0) {
            items.erase(place);
        } else {
            std::swap(*place, items[random() % size]);
        }
    };
    if (at < size && random() % 4 != 0) {
        mutate(part.is_array() ? part.edit_items()[at] : part.edit_members()[at].value, whole, random);
    } else if (part.is_array()) {
        change(part.edit_items(), fresh);
    } else if (part.is_object()) {
        change(part.edit_members(), vigil::json::member{'k' + std::to_string(random()), fresh});
    } else {
        part = fresh;
    }
}

} // namespace

TEST_CASE("patching changes only what was edited") {
    CHECK(after_edit(typed_tree, [](value& tree) { branches(tree)[0].set("type", "hide"); }) ==
          typed_but("flee", "hide"));
    CHECK(after_edit(typed_tree, [](value& tree) { branches(tree)[0].set("name", "Run"); }) ==
          typed_but("1.50}", R"(1.50, "name": "Run"})"));
    CHECK(after_edit(typed_tree, [](value& tree) { branches(tree).emplace_back(object{{"type", "nap"}}); }) ==
          typed_but("} // last\n", "}, // last\n        {\"type\": \"nap\"}\n"));
    CHECK(after_edit(typed_tree, [](value& tree) { branches(tree).pop_back(); }) ==
          typed_but("]},\n        {\"type\": \"idle\"} // last", "]}"));
    CHECK(after_edit("[1, 2, 3]", [](value& list) { list = array{2, 3}; }) == "[2, 3]");
    CHECK(after_edit("{\r\n\t\"a\": 1\r\n}", [](value& root) { root.set("b", 2); }) ==
          "{\r\n\t\"a\": 1,\r\n\t\"b\": 2\r\n}");
}

TEST_CASE("what is moved or wrapped keeps its comments and its spelling") {
    const std::string wrapped = after_edit(typed_tree, [](value& tree) {
        branches(tree)[1] = object{{"type", "repeat"}, {"child", branches(tree)[1]}};
    });
    CHECK(wrapped.find(R"(/* slowly */ "for": 1e1)") != std::string::npos);
    const std::string moved = after_edit(typed_tree, [](value& tree) {
        array& all = branches(tree);
        all[1].edit("children").edit_items().push_back(all[0]);
        all.erase(all.begin());
    });
    CHECK(moved.find("\"walk\"},\n            // First, run.\n            {\"type\": \"flee\", \"speed\": "
                     "1.50}   // fast\n") != std::string::npos);
}

TEST_CASE("any edits of any layout give a text that says just what was edited") {
    std::mt19937 random(5);
    for (const std::string_view start :
         {typed_tree,
          std::string_view("{\"root\":[1//a\n,2/*\n*/,{//b\r\n},[/**/]//c\n],\"b\\\"\"/**/://\n\"/*\"}//")}) {
        for (int round = 0; round < 60; ++round) {
            std::string text(start);
            for (int save = 0; save < 4; ++save) {
                text = after_edit(text, [&](value& root) {
                    for (auto edits = random() % 3; edits-- > 0;) {
                        mutate(root, value(root), random);
                    }
                });
            }
        }
    }
}

TEST_CASE("tidying keeps the spelling of every number and string") {
    const std::string text =
        R"({"a":[18446744073709551615,1.50,-0,1E3,0.1000000000000000000001],"b":"\u00e9\/"})";
    CHECK(vigil::json::tidied(text, vigil::json::parse_or_throw(text)) ==
          "{\n  \"a\": [18446744073709551615, 1.50, -0, 1E3, 0.1000000000000000000001],\n  \"b\": "
          "\"\\u00e9\\/\"\n}\n");
}
