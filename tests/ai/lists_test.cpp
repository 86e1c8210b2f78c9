#include "tests/ai/valley.hpp"

namespace vigil::ai::testing {
namespace {

TEST_CASE("expressions count, search and index lists") {
    settler one;
    CHECK(one.says("count(odd) + count(route) + count(done) + count([1, 2])") == "7");
    CHECK(one.says("[odd[0], odd[2], odd[3], odd[-1]]") == "[3, 7, 0, 0]");
    CHECK(one.says("contains(odd, 7) && !contains(odd, 2) && contains(rota, 'bo')") == "true");
    CHECK(one.says("odd == [3, 1, 7] && odd != [] && contains(route, [4, 5, 6])") == "true");
    CHECK(one.says("route[1].z") == "6");
    CHECK_MENTIONS(one.says("count(n)"), "expected a list");
    CHECK_MENTIONS(one.says("contains(odd, 'a')"), "expected a number");
    CHECK_MENTIONS(valley_problems(R"({"blackboard": {"a": [3, 1, 7]}, "root": {"type": "idle"}})"),
                   R"("of": "number")");
    CHECK_MENTIONS(valley_problems(R"({"blackboard": {"a": {"type": "list", "of": "vec3", "value": [1]}},
                                       "root": {"type": "idle"}})"),
                   "blackboard.a.value[0]: expected vec3");
}

TEST_CASE("nodes add to a list, take from it and clear it") {
    settler one(R"({"type": "sequence", "children": [
        {"type": "list_add", "key": "odd", "value": "odd[0] + 6"},
        {"type": "list_add", "key": "odd", "value": 1, "unique": true},
        {"type": "list_remove", "key": "odd", "value": 3},
        {"type": "list_clear", "key": "route"}]})");
    CHECK(one.tick() == status::success);
    CHECK(one.says("odd") == "[1, 7, 9]");
    CHECK(one.says("route") == "[]");
    CHECK(one.tick() == status::failure);
    one.agents.set(one.self, "odd", list{std::vector<value>(max_list_items, 3.0)});
    CHECK(one.tick() == status::failure);
    CHECK_THROWS_AS(one.agents.set(one.self, "odd", list{{true}}), std::invalid_argument);
}

TEST_CASE("populations on the same boards share a list") {
    const tree behaviour = tree_of(R"({"shared": {"group": {"seen": {"type": "list", "of": "entity"}}},
        "root": {"type": "list_add", "key": "group.seen", "value": "self"}})");
    community all;
    notebook host;
    const agent_id first = all[all.add(behaviour)].add({5});
    all[all.add(behaviour)].add({6});
    for (int tick = 0; tick < 200; ++tick) {
        all.tick(host, tick);
    }
    const value seen = community(all)[0].get(first, "group.seen");
    REQUIRE(std::get<list>(seen).items.size() == 400);
    CHECK(std::get<list>(seen).items.back() == value(entity{6}));
}

TEST_CASE("a list has a point whatever the sign of its zeros") {
    rig run(R"j({"blackboard": {"down": [0, -1], "ways": {"type": "list", "of": "point", "value": [[0, 1]]}},
        "root": {"type": "condition", "when": "contains(ways, down * -1)"}})j");
    run.tick();
    CHECK(run.result() == status::success);
}

TEST_CASE("a for_each that is probed, and fails on its checks, leaves the running one its item") {
    rig run(R"({"blackboard": {"item": 0}, "root": {"type": "reactive_selector", "children": [
        {"type": "for_each", "in": "[5]", "as": "item",
         "child": {"type": "conditional", "when": "item > 9", "child": {"type": "B"}}},
        {"type": "for_each", "in": "[3, 1]", "as": "item", "child": {"type": "A"}}]}})");
    run.tick();
    CHECK(run.tick() == "A=R");
    CHECK(run.get("item") == value(3.0));
}

} // namespace
} // namespace vigil::ai::testing
