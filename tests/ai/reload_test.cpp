#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

std::string sequence_of(const std::string& children) {
    return with_root(R"({"type": "sequence", "children": [)" + children + "]}");
}

TEST_CASE("a running node goes on when siblings are put in around it") {
    rig run(sequence_of(R"({"type": "A"})"));
    run.tick();
    CHECK(run.reload(sequence_of(R"({"type": "B"}, {"type": "A"}, {"type": "C"})")).empty());
    run.host.results['A'] = status::success;
    CHECK(run.tick() == "A=S +C C=R");
}

TEST_CASE("a running node that went away is aborted, and its siblings are not") {
    rig run(R"({"root": {"type": "parallel", "children": [{"type": "A"}, {"type": "B"}]}})");
    run.tick();
    CHECK(run.reload(R"({"root": {"type": "parallel", "children": [{"type": "B"}, {"type": "C"}]}})") ==
          "!A");
    CHECK(run.tick() == "B=R +C C=R");
}

TEST_CASE("a cooldown keeps its deadline when it is moved and its length is edited") {
    rig run(R"({"root": {"type": "cooldown", "name": "Rest", "seconds": 0.3, "child": {"type": "A"}}})");
    run.host.results['A'] = status::success;
    CHECK(run.tick() == "+A A=S");
    run.reload(sequence_of(R"({"type": "cooldown", "name": "Rest", "seconds": 9, "child": {"type": "A"}})"));
    CHECK(run.tick().empty());
    CHECK(run.tick().empty());
    CHECK(run.tick() == "+A A=S");
    CHECK(run.agents.inspect(run.ids[0], 1).timer->left == doctest::Approx(9));
}

TEST_CASE("keys keep their values while their name and type stay") {
    rig run(R"({"blackboard": {"gold": 1, "mood": 1, "old": 1}, "root": {"type": "A"}})");
    run.set("gold", 5.0);
    run.set("mood", 5.0);
    run.reload(R"({"blackboard": {"added": 7, "gold": 2, "mood": "calm"}, "root": {"type": "A"}})");
    CHECK(run.get("gold") == value(5.0));
    CHECK(run.get("mood") == value("calm"));
    CHECK(run.get("added") == value(7.0));
    CHECK_THROWS_AS(run.get("old"), std::invalid_argument);
    CHECK(run.agents.get(run.agents.add({1}), "gold") == value(2.0));
}

TEST_CASE("a semaphore's holders and queue follow an edit of its permits") {
    const auto with_permits = [](int permits) {
        return R"({"semaphores": {"door": {"scope": "group", "permits": )" + std::to_string(permits) + R"(}},
            "root": {"type": "semaphore", "resource": "door", "wait": true, "child": {"type": "A"}}})";
    };
    rig run(with_permits(2), 4);
    const auto holders = [&] { return run.agents.semaphores(run.ids[0]).at(0).holders; };
    run.tick();
    run.reload(with_permits(3));
    run.tick();
    CHECK(run.host.take(2) == "+A A=R");
    CHECK(holders() == std::vector<entity>{{0}, {1}, {2}});

    CHECK(run.reload(with_permits(1)).empty());
    CHECK(run.host.take(2) == "!A");
    CHECK(holders() == std::vector<entity>{{0}});
    CHECK(run.agents.audit().empty());

    CHECK(run.reload(R"({"root": {"type": "B"}})") == "!A");
    run.reload(with_permits(1));
    CHECK(holders().empty());
}

TEST_CASE("a tree that fails to load, or is for another host, changes nothing") {
    rig run(R"({"root": {"type": "A"}})");
    run.tick();
    const std::uint64_t before = run.agents.hash();
    CHECK_THROWS_AS(run.reload(R"({"root": {"type": "E"}})"), json::load_error);
    const tree foreign = parse_tree(R"({"root": {"type": "idle"}})", catalogue<int>());
    CHECK_THROWS_AS(run.agents.reload(foreign, run.host), std::invalid_argument);
    CHECK(run.agents.hash() == before);
    CHECK(run.tick() == "A=R");
}

} // namespace
} // namespace vigil::ai::testing
