#include "tests/ai/rig.hpp"

#include <vigil/json/write.hpp>

namespace vigil::ai::testing {
namespace {

std::string refusal_of(const std::string& main, json::file_texts others = {}) {
    const trial_load tried(main, std::move(others));
    CHECK_FALSE(tried.loaded);
    return tried.problems.text();
}

TEST_CASE("a tree built in code runs, and is written as a file that loads as the same tree") {
    const tree built =
        tree_builder(node("reactive_selector")
                         .children({node("conditional")
                                        .named("Fight")
                                        .with("when", "group.alarm && ammo > 0")
                                        .child(node("semaphore").with("resource", "gun").child(node("A"))),
                                    node("B")}))
            .key("ammo", 3.0)
            .key("home", point{})
            .key("boss", entity{4})
            .key("alarm", false, scope::group)
            .semaphore("gun", 2, scope::world)
            .compile(noted_actions());
    const tree reread = tree_of(json::to_tidy(built.to_json()));
    CHECK(reread.fingerprint() == built.fingerprint());
    CHECK(reread.find_node("Fight") == 1U);
    CHECK(reread.semaphores().at(0).permits == 2);
    for (const tree& each : {built, reread}) {
        rig run(each);
        CHECK(run.get("home") == value(point{}));
        CHECK(run.get("boss") == value(entity{4}));
        CHECK(run.tick() == "+B B=R");
        run.set("group.alarm", true);
        CHECK(run.tick() == "!B +A A=R");
    }
}

TEST_CASE("a tree built in code is checked like a file") {
    CHECK_THROWS_WITH_AS(tree_builder(node("wait").with("seconds", "pause")).compile(noted_actions()),
                         doctest::Contains("root.seconds: unknown key"), json::load_error);
}

TEST_CASE("a bare node for a file, and a fact for a node, are told what to write") {
    CHECK_MENTIONS(refusal_of(R"({"type": "idle"})"), R"(put it inside {"root": ...})");
    catalogue<notebook> known;
    known.fact("near", "", [](const notebook& host, entity) { return host.distance < 1; });
    CHECK_THROWS_WITH_AS(parse_tree(R"({"root": {"type": "near"}})", known),
                         doctest::Contains(R"(write {"type": "condition", "when": "near"})"),
                         json::load_error);
}

TEST_CASE("one load lists every error with its place") {
    const std::string errors = refusal_of(R"({"root": {"type": "sequnce", "children": [
        {"type": "timeout", "seconds": 0, "child": {"type": "A"}},
        {"type": "chance", "probability": 2, "child": {"type": "A"}},
        {"type": "semaphore", "resource": "door", "child": {"type": "A"}},
        {"type": "parallel", "succeed_on": 2, "children": [{"type": "A"}]},
        {"type": "selector", "children": [{"type": "A", "weight": 2}]},
        {"type": "utility_selector", "children": [{"type": "A"}]},
        {"type": "repeat", "count": 1.5, "child": {"type": "A"}},
        {"type": "inverter"}]}})");
    CHECK_MENTIONS(errors, R"(main.json: root.type: unknown node type "sequnce"; did you mean "sequence"?)");
    for (const char* place : {"[0].seconds", "[1].probability", "[2].resource", "[3].succeed_on",
                              "[4].children[0].weight", "[5].children[0]", "[6].count", "[7]"}) {
        CHECK_MENTIONS(errors, place);
    }
    CHECK_MENTIONS(refusal_of(R"({"format": 2, "root": {"type": "A"}})"), "format");
}

const json::file_texts counting_files{{"parts/count.json", R"({"blackboard": {"total": 0, "step": 1},
    "root": {"type": "set", "key": "total", "value": "total + step"}})"}};

TEST_CASE("a subtree's keys are private to each use, but for those that are mapped") {
    const trial_load tried(R"({"blackboard": {"total": 100, "ours": 10},
        "root": {"type": "sequence", "children": [
            {"type": "subtree", "name": "First", "file": "parts/count.json"},
            {"type": "subtree", "name": "Second", "file": "parts/count.json", "keys": {"step": "total / 2"}},
            {"type": "subtree", "file": "parts/count.json", "keys": {"total": "ours"}}]}})",
                           counting_files);
    rig run(tried.loaded.value());
    run.tick();
    run.tick();
    CHECK(run.get("total") == value(100.0));
    CHECK(run.get("First/total") == value(2.0));
    CHECK(run.get("Second/total") == value(100.0));
    CHECK(run.get("ours") == value(12.0));
}

TEST_CASE("a subtree that is missing, wrongly mapped or inside itself is refused") {
    const auto use = [](const std::string& fields) {
        return with_root(R"({"type": "subtree", )" + fields + '}');
    };
    const auto errors = [&](const std::string& fields) { return refusal_of(use(fields), counting_files); };
    CHECK_MENTIONS(errors(R"("file": "parts/cuont.json")"), R"(did you mean "count.json"?)");
    CHECK_MENTIONS(errors(R"("file": "parts/cuont")"), R"(did you mean "count.json"?)");
    CHECK_MENTIONS(errors(R"("file": "mian.json")"), "relative to the file");
    CHECK_MENTIONS(refusal_of(use(R"("file": "hunts.json")"), {{"hunt.json", "{}"}}),
                   R"(did you mean "hunt.json"?)");
    CHECK_MENTIONS(errors(R"("file": "parts/count.json", "keys": {"totla": "1"})"),
                   R"(did you mean "total"?)");
    CHECK_MENTIONS(errors(R"("file": "parts/count.json", "keys": {"total": "1"})"), "cannot be written");
    CHECK_MENTIONS(errors(R"("file": "parts/count.json", "keys": {"step": "'far'"})"), "expected a number");
    CHECK_MENTIONS(refusal_of(use(R"("file": "a/b.json")"), {{"a/b.json", use(R"("file": "../main.json")")}}),
                   "main.json -> b.json -> main.json");
}

TEST_CASE("semaphores and shared keys of one name must be declared alike") {
    const std::string mine =
        R"({"semaphores": {"door": {"scope": "group"}}, "shared": {"world": {"day": 1}}, "root": )";
    const std::string theirs = R"({"semaphores": {"door": {"scope": "group", "permits": 2}},
        "shared": {"world": {"day": true}}, "root": {"type": "A"}})";
    json::diagnostics between_trees;
    check_agreement(tree_of(mine + R"({"type": "A"}})"), tree_of(theirs), between_trees);
    for (const std::string& errors :
         {between_trees.text(),
          refusal_of(mine + R"({"type": "subtree", "file": "b.json"}})", {{"b.json", theirs}})}) {
        CHECK_MENTIONS(errors, "2 permits in group scope here, but 1 permit");
        CHECK_MENTIONS(errors, R"(the shared key "world.day" is a boolean)");
    }
}

TEST_CASE("a tree may have 64 levels and 50,000 nodes") {
    const auto deep = [](std::size_t levels) {
        node top("A");
        while (--levels > 0) {
            top = node("inverter").child(top);
        }
        return tree_builder(top).compile(noted_actions());
    };
    CHECK(rig(deep(max_levels)).tick() == "+A A=R");
    CHECK_THROWS_WITH(deep(max_levels + 1), doctest::Contains("limit of 64 levels"));
    const auto wide = [](std::size_t nodes) {
        return tree_builder(node("sequence").children(std::vector(nodes - 1, node("A"))))
            .compile(noted_actions());
    };
    CHECK(rig(wide(max_nodes)).tick() == "+A A=R");
    CHECK_THROWS_WITH(wide(max_nodes + 1), doctest::Contains("limit of 50000 nodes"));
}

TEST_CASE("small files that double at each level are stopped at the limit") {
    json::file_texts files{{"40.json", R"({"root": {"type": "A"}})"}};
    for (int level = 0; level < 40; ++level) {
        const node next = node("subtree").with("file", std::to_string(level + 1) + ".json");
        files[std::to_string(level) + ".json"] =
            json::to_compact(tree_builder(node("sequence").children({next, next})).to_json());
    }
    CHECK_MENTIONS(refusal_of(files["0.json"], files), "limit of 50000 nodes");
}

} // namespace
} // namespace vigil::ai::testing
