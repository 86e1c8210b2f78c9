#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

constexpr std::string_view queue_for_dice = R"j({
    "blackboard": {"roll": 0, "word": ""}, "shared": {"group": {"total": 0}},
    "semaphores": {"dice": {"scope": "group"}},
    "root": {"type": "semaphore", "resource": "dice", "wait": true, "child": {"type": "sequence", "children": [
        {"type": "set", "key": "roll", "value": "random(0, 1)"},
        {"type": "set", "key": "group.total", "value": "group.total + roll"},
        {"type": "wait", "seconds": "roll"}]}}})j";

TEST_CASE("a restored population has its strings, timers, streams and queues") {
    rig run(queue_for_dice, 5);
    run.set("word", "only the host knows this");
    run.tick();
    population restored = population::restore(tree_of(queue_for_dice), run.agents.save());
    CHECK(restored.get(run.ids[0], "word") == value("only the host knows this"));
    CHECK(restored.semaphores(run.ids[0]).at(0).queue.size() == 4);
    while (run.ticks < 100) {
        restored.tick(run.host, run.ticks / 10.0);
        run.tick();
    }
    CHECK(std::get<double>(run.get("group.total")) > 5);
    CHECK(restored.get(run.ids[0], "group.total") == run.get("group.total"));
    CHECK(restored.save() == run.agents.save());
}

TEST_CASE("a restored community keeps a queue that spans its populations") {
    const std::array trees{tree_of(queue_for_dice), tree_of(queue_for_dice)};
    community all;
    all[all.add(trees[0])].add({0});
    const agent_id waiter = all[all.add(trees[1])].add({1});
    notebook host;
    all.tick(host, 0);
    const community restored = community::restore(trees, all.save());
    CHECK(restored[1].semaphores(waiter).at(0).holders == std::vector<entity>{{0}});
    CHECK(restored[1].semaphores(waiter).at(0).queue == std::vector<entity>{{1}});
    CHECK_THROWS_AS(population::restore(trees[0], all.save()), restore_error);
}

TEST_CASE("saved bytes that are cut short or changed anywhere are refused") {
    rig run(queue_for_dice, 3);
    run.tick();
    const std::string saved = run.agents.save();
    for (std::size_t at = 0; at < saved.size(); ++at) {
        CAPTURE(at);
        std::string changed = saved;
        changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
        REQUIRE_THROWS_AS(population::restore(run.agents.tree(), changed), restore_error);
        REQUIRE_THROWS_AS(population::restore(run.agents.tree(), saved.substr(0, at)), restore_error);
    }
    CHECK_THROWS_AS(population::restore(run.agents.tree(), saved + '\0'), restore_error);
}

TEST_CASE("a save of a later format is refused as one") {
    const rig run(R"({"root": {"type": "wait", "seconds": 1}})");
    std::string saved = run.agents.save();
    saved[std::string_view("VIGILPOP").size()] = 3;
    CHECK_THROWS_WITH(population::restore(run.agents.tree(), saved), doctest::Contains("format 3"));
}

TEST_CASE("the order of the fields in a tree's file is no part of its agents' state") {
    rig forwards(R"({"blackboard": {"a": false, "b": false, "c": 3},
        "shared": {"group": {"d": 1, "e": 2}, "world": {"f": 1, "g": 2}},
        "semaphores": {"h": {}, "i": {}, "j": {"scope": "group"}, "k": {"permits": 2, "scope": "world"}},
        "root": {"type": "planner", "goal": {"a": true, "b": true}, "children": [
            {"type": "semaphore", "resource": "h", "effects": {"a": true, "b": true}, "child": {"type": "A"}}]}})");
    rig backwards(R"({"root": {"children": [
            {"child": {"type": "A"}, "effects": {"b": true, "a": true}, "resource": "h", "type": "semaphore"}],
            "goal": {"b": true, "a": true}, "type": "planner"},
        "semaphores": {"k": {"scope": "world", "permits": 2}, "j": {"scope": "group"}, "i": {}, "h": {}},
        "shared": {"world": {"g": 2, "f": 1}, "group": {"e": 2, "d": 1}},
        "blackboard": {"c": 3, "b": false, "a": false}})");
    CHECK(forwards.tick() == "+A A=R");
    backwards.tick();
    CHECK(forwards.agents.hash() == backwards.agents.hash());
    backwards.set("c", 4.0);
    CHECK(forwards.agents.hash() != backwards.agents.hash());
}

} // namespace
} // namespace vigil::ai::testing
