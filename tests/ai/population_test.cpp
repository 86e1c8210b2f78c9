#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

constexpr std::string_view one_at_a_time = R"({"semaphores": {"door": {"scope": "world"}},
    "root": {"type": "semaphore", "resource": "door", "wait": true, "child": {"type": "A"}}})";

TEST_CASE("agents that a leaf adds start on the next tick") {
    rig run(R"({"root": {"type": "A"}})");
    run.host.on_tick = [&](context<notebook>&, char) {
        for (std::uint32_t id = 1; id < 200 && run.ticks == 1; ++id) {
            run.agents.add({id}, id);
        }
    };
    CHECK(run.tick() == "+A A=R");
    CHECK(run.host.events.size() == 1);
    CHECK(run.tick() == "A=R");
    CHECK(run.host.take(1) == "+A A=R");
    CHECK(run.host.take(199) == "+A A=R");
}

TEST_CASE("an agent that removes itself is aborted when the tick ends, and its permit goes on") {
    rig run(one_at_a_time, 2);
    run.tick();
    run.host.on_tick = [&](context<notebook>& agent, char) {
        run.agents.remove(agent.agent(), run.host);
        run.agents.remove(agent.agent(), run.host);
    };
    CHECK(run.tick() == "A=R !A");
    CHECK(run.agents.agents() == std::vector{run.ids[1]});
    run.host.on_tick = nullptr;
    run.tick();
    CHECK(run.host.take(1) == "+A A=R");
    CHECK(run.agents.audit().empty());
}

TEST_CASE("a removed agent's id is never valid again, and the next in its place starts afresh") {
    rig run(R"({"blackboard": {"gold": 1}, "root": {"type": "limit", "count": 1, "child": {"type": "A"}}})");
    run.set("gold", 5.0);
    run.tick();
    run.agents.remove(run.ids[0], run.host);
    const agent_id next = run.agents.add({0});
    CHECK_FALSE(run.agents.contains(run.ids[0]));
    CHECK_THROWS_AS(run.agents.signal(run.ids[0], "any"), std::invalid_argument);
    CHECK(run.agents.get(next, "gold") == value(1.0));
    CHECK_FALSE(run.agents.result(next));
    CHECK(run.tick() == "+A A=R");
}

TEST_CASE("a leaf that throws fails for that agent alone, and the population goes on") {
    rig run(R"({"semaphores": {"hands": {}}, "root": {"type": "selector", "children": [
        {"type": "semaphore", "resource": "hands", "child": {"type": "A"}}, {"type": "B"}]}})",
            3);
    run.host.on_tick = [](context<notebook>& agent, char action) {
        if (action == 'A' && agent.self().id == 1) {
            throw std::runtime_error("jammed");
        }
    };
    CHECK_THROWS_WITH(run.tick(), "jammed");
    CHECK(run.host.take(1) == "+A !A +B B=R");
    CHECK(run.host.take(2) == "+A A=R");
    CHECK(run.agents.held_semaphores(run.ids[1]).empty());
    CHECK(run.tick() == "A=R");
    CHECK(run.host.take(1) == "B=R");
    CHECK(run.agents.audit().empty());
}

TEST_CASE("a leaf cannot tick, save or reload its own population") {
    rig run(R"({"root": {"type": "A"}})");
    for (const auto& misuse :
         std::vector<std::function<void()>>{[&] { run.agents.tick(run.host, 1); }, [&] { run.agents.save(); },
                                            [&] { run.agents.reload(run.agents.tree(), run.host); }}) {
        run.host.on_tick = [&](context<notebook>&, char) { misuse(); };
        CHECK_THROWS_AS(run.tick(), std::logic_error);
    }
    run.host.on_tick = nullptr;
    CHECK(run.tick() == "+A A=R");
}

TEST_CASE("a subset is ticked once each, and the others are left alone") {
    rig run(R"({"root": {"type": "A"}})", 150);
    run.agents.tick(run.host, 0, std::vector{run.ids[140], run.ids[3], run.ids[140], run.ids[70]});
    CHECK(run.host.events == decltype(run.host.events){{3, "+A A=R"}, {70, "+A A=R"}, {140, "+A A=R"}});
    CHECK_FALSE(run.agents.result(run.ids[4]));
}

TEST_CASE("timers follow game time, however seldom an agent is ticked") {
    rig run(R"({"root": {"type": "wait", "seconds": 0.5}})", 2);
    constexpr int last_hour = 23 * 3600 * 60;
    const auto tick = [&](int count, int agent) {
        return run.agents.tick(run.host, (last_hour + count) / 60.0, run.ids[agent]);
    };
    CHECK(tick(7, 1) == status::running);
    for (int count = 7; count < 37; ++count) {
        CHECK(tick(count, 0) == status::running);
    }
    CHECK(tick(37, 0) == status::success);
    CHECK(tick(37, 1) == status::success);
}

TEST_CASE("a wrong host, key or value is refused") {
    rig run(R"({"blackboard": {"gold": 1}, "root": {"type": "A"}})");
    int stranger = 0;
    CHECK_THROWS_AS(run.agents.tick(stranger, 0), std::invalid_argument);
    CHECK_THROWS_AS(run.get("silver"), std::invalid_argument);
    CHECK_THROWS_AS(run.set("gold", true), std::invalid_argument);
    CHECK_THROWS_AS(run.set("distance", 1.0), std::invalid_argument);
    CHECK(run.get("gold") == value(1.0));
}

TEST_CASE("group and world keys are shared in their scope, whichever trees the agents run") {
    const std::string keys = R"({"shared": {"group": {"calls": 0}, "world": {"calls": 0}}, "root": )";
    community all;
    all.add(tree_of(keys + R"({"type": "sequence", "children": [
        {"type": "set", "key": "group.calls", "value": "group.calls + 1"},
        {"type": "set", "key": "world.calls", "value": "world.calls + 1"}]}})"));
    all.add(tree_of(keys + R"({"type": "idle"}})"));
    for (std::uint32_t id = 0; id < 5; ++id) {
        all[0].add({id}, id % 2);
    }
    const agent_id listener = all[1].add({5}, 1);
    notebook host;
    all.tick(host, 0);
    CHECK(all[1].get(listener, "group.calls") == value(2.0));
    CHECK(all[1].get(listener, "world.calls") == value(5.0));
}

TEST_CASE("a population that is destroyed returns its permits to the boards") {
    const shared_boards boards = make_boards();
    notebook host;
    std::optional<population> first(std::in_place, tree_of(one_at_a_time), 1, boards);
    population second(tree_of(one_at_a_time), 1, boards);
    first->add({0});
    second.add({1});
    first->tick(host, 0);
    second.tick(host, 0);
    CHECK(host.take(1).empty());
    first.reset();
    second.tick(host, 1);
    CHECK(host.take(1) == "+A A=R");
}

TEST_CASE("each group has its own permits") {
    rig run(R"({"semaphores": {"attack": {"permits": 2, "scope": "group"}},
        "root": {"type": "semaphore", "resource": "attack", "child": {"type": "A"}}})",
            200, 3);
    run.tick();
    CHECK(run.agents.semaphores(run.ids[199]).at(0).holders == std::vector<entity>{{1}, {4}});
    CHECK(run.host.events.size() == 6);
}

TEST_CASE("a forced node gives its result without being run, until it is released") {
    rig run(R"({"root": {"type": "selector", "children": [{"type": "A"}, {"type": "B"}]}})");
    run.tick();
    run.agents.force(run.ids[0], 1, status::failure);
    CHECK(run.tick() == "!A +B B=R");
    run.agents.force(run.ids[0], 1, std::nullopt);
    run.agents.abort(run.ids[0], run.host);
    CHECK(run.tick() == "+A A=R");
}

TEST_CASE("an agent that a leaf regroups and then moves arrives in its new group") {
    rig run(with_root(R"({"type": "A"})"));
    population other(run.agents.tree());
    agent_id arrival;
    run.host.on_tick = [&](context<notebook>& agent, char) {
        run.agents.set_group(agent.agent(), 5, run.host);
        arrival = run.agents.move_to(agent.agent(), other, run.host);
    };
    run.tick();
    CHECK(other.group_of(arrival) == 5);
}

} // namespace
} // namespace vigil::ai::testing
