// Handles that outlive what they were made for, and agents that come, go and move.
#include "tests/ai/rig.hpp"

#include <set>

namespace vigil::ai::testing {
namespace {

constexpr std::string_view only_a = R"({"root": {"type": "A"}})";

TEST_CASE("a key's id follows its key through a reload, and is refused once the key is gone") {
    rig run(R"({"blackboard": {"health": 100}, "root": {"type": "A"}})");
    const key_id health = run.agents.tree().find_key("health").value();
    run.reload(R"({"blackboard": {"gold": 5, "health": 100}, "root": {"type": "A"}})");
    run.agents.set(run.ids[0], health, 1.0);
    CHECK(run.get("health") == value(1.0));
    CHECK(run.get("gold") == value(5.0));
    CHECK(run.agents.get(run.ids[0], health) == value(1.0));
    run.reload(R"({"blackboard": {"gold": 5}, "root": {"type": "A"}})");
    CHECK_THROWS_AS(run.agents.set(run.ids[0], health, 2.0), std::invalid_argument);
    CHECK(run.get("gold") == value(5.0));
}

TEST_CASE("an agent of another population is a stranger") {
    notebook host;
    community all;
    all.add(tree_of(only_a));
    all.add(tree_of(only_a));
    population apart(tree_of(only_a));
    const agent_id wolf = all[0].add({1});
    all[1].add({1});
    apart.add({2});
    for (population* other : {&all[1], &apart}) {
        CHECK_FALSE(other->contains(wolf));
        CHECK_THROWS_AS(other->remove(wolf, host), std::invalid_argument);
        CHECK(other->size() == 1);
    }
    CHECK(community(all)[0].contains(wolf));
}

TEST_CASE("a leaf can add populations to its community, and references to the others last") {
    notebook host;
    community all;
    population& first = all[all.add(tree_of(only_a))];
    first.add({0});
    host.on_tick = [&](context<notebook>&, char) {
        while (all.size() < 50) {
            all[all.add(tree_of(only_a))].add({1});
        }
    };
    all.tick(host, 0);
    CHECK(&first == &all[0]);
    CHECK(host.take(1) == "");
    all.tick(host, 1);
    CHECK_MENTIONS(host.take(1), "+A A=R +A");
}

TEST_CASE("a leaf's state survives its adding of agents, who start on the next tick") {
    struct nursery {
        population* agents = nullptr;
        int ticks_seen = 0;
    };
    struct breed {
        struct state {
            int ticks = 0;
        };
        static status tick(context<nursery>& agent, state& own) {
            for (int born = 0; agent.self().id == 0 && born < 30; ++born) {
                agent.host().agents->add({agent.host().agents->size()});
            }
            agent.host().ticks_seen += ++own.ticks;
            return status::running;
        }
    };
    catalogue<nursery> known;
    population agents(
        parse_tree(R"({"root": {"type": "breed"}})", known.action<breed>("breed", "Adds agents.")));
    nursery host{&agents};
    agents.add({0});
    for (int tick = 0; tick < 3; ++tick) {
        agents.tick(host, tick);
    }
    CHECK(agents.size() == 91);
    CHECK(host.ticks_seen == (1 + 2 + 3) + 30 * (1 + 2) + 30);
    CHECK(population::restore(agents.tree(), agents.save()).hash() == agents.hash());
}

TEST_CASE("an entity gets new dice each time that it is added, anywhere, and the same ones in each run") {
    const auto rolls = [] {
        std::vector<double> drawn;
        notebook host;
        host.on_tick = [&](context<notebook>& agent, char) { drawn.push_back(agent.random()); };
        community all(7);
        all.add(tree_of(only_a));
        all.add(tree_of(only_a));
        for (std::size_t life = 0; life < 8; ++life) {
            population& home = all[life % 2];
            const agent_id agent = home.add({5});
            home.tick(host, 0, agent);
            if (life >= 2) {
                home.remove(agent, host);
            }
        }
        return drawn;
    };
    const std::vector<double> drawn = rolls();
    CHECK(std::set(drawn.begin(), drawn.end()).size() == 8);
    CHECK(rolls() == drawn);
}

TEST_CASE("an agent that moves to another tree keeps its keys, its group and its dice") {
    const tree day = tree_of(R"({"blackboard": {"gold": 0, "name": "", "tool": 1}, "root": {"type": "A"}})");
    const tree night =
        tree_of(R"({"blackboard": {"name": "", "gold": 0, "tool": "lamp"}, "root": {"type": "B"}})");
    for (const bool from_a_leaf : {false, true}) {
        CAPTURE(from_a_leaf);
        rig stays(day, 2, 2);
        rig moves(day, 2, 2);
        population abroad(night, 99);
        agent_id moved;
        std::vector<double> expected;
        std::vector<double> drawn;
        stays.host.on_tick = [&](context<notebook>& agent, char) {
            if (agent.self().id == 1) {
                expected.push_back(agent.random());
            }
        };
        moves.host.on_tick = [&](context<notebook>& agent, char action) {
            if (agent.self().id == 1) {
                moved = from_a_leaf && action == 'A'
                            ? moves.agents.move_to(agent.agent(), abroad, agent.host())
                            : moved;
                drawn.push_back(agent.random());
            }
        };
        moves.agents.set(moves.ids[1], "gold", 7.0);
        moves.agents.set(moves.ids[1], "name", "Bo");
        stays.tick();
        stays.tick();
        moves.tick();
        moved = from_a_leaf ? moved : moves.agents.move_to(moves.ids[1], abroad, moves.host);
        abroad.tick(moves.host, 0.1);
        CHECK(moves.host.take(1) == "+A A=R !A +B B=R");
        CHECK(drawn == expected);
        CHECK_FALSE(moves.agents.contains(moves.ids[1]));
        CHECK(abroad.group_of(moved) == 1);
        CHECK(abroad.get(moved, "gold") == value(7.0));
        CHECK(abroad.get(moved, "name") == value("Bo"));
        CHECK(abroad.get(moved, "tool") == value("lamp"));
    }
}

TEST_CASE("an agent that changes group gives up its old group's permits, and goes on with all else") {
    rig run(R"({"shared": {"group": {"flag": 0}}, "semaphores": {"turn": {"scope": "group"}},
        "root": {"type": "parallel", "children": [
            {"type": "semaphore", "resource": "turn", "wait": true, "child": {"type": "A"}}, {"type": "B"}]}})",
            2);
    run.set("group.flag", 3.0);
    run.tick();
    run.agents.set_group(run.ids[0], 4, run.host);
    CHECK(run.host.take() == "!A");
    CHECK(run.get("group.flag") == value(0.0));
    CHECK(run.tick() == "+A A=R B=R");
    CHECK(run.host.take(1) == "+A A=R B=R");
    CHECK(run.agents.audit().empty());
}

TEST_CASE("a leaf is told how long it is since its agent's last tick, and time cannot go back") {
    rig run(only_a, 2);
    std::vector<double> gaps;
    run.host.on_tick = [&](context<notebook>& agent, char) { gaps.push_back(agent.elapsed()); };
    run.agents.tick(run.host, 10);
    run.agents.tick(run.host, 13, run.ids[0]);
    run.agents.tick(run.host, 12, run.ids[1]);
    CHECK_THROWS_WITH(run.agents.tick(run.host, 12.5), doctest::Contains("from 13 to 12.5"));
    CHECK_THROWS_AS(run.agents.tick(run.host, 5, run.ids[1]), std::invalid_argument);
    CHECK_THROWS_AS(run.agents.tick(run.host, std::nan("")), std::invalid_argument);
    run.agents.tick(run.host, 14);
    CHECK(gaps == std::vector<double>{0, 0, 3, 2, 1, 2});
}

/// How many runs each agent has in a minute at one permit, when it is ticked every `period` frames.
std::vector<int> runs_at_periods(const std::vector<int>& periods) {
    rig run(
        R"({"semaphores": {"turn": {"scope": "world"}}, "root": {"type": "semaphore", "resource": "turn", "wait": true,
        "child": {"type": "sequence", "children": [{"type": "wait", "seconds": 0.1}, {"type": "A"}]}}})",
        static_cast<std::uint32_t>(periods.size()));
    std::vector<int> runs(periods.size());
    run.host.results['A'] = status::success;
    run.host.on_tick = [&](context<notebook>& agent, char) { ++runs[agent.self().id]; };
    for (int frame = 0; frame < 3600; ++frame) {
        for (std::size_t id = 0; id < periods.size(); ++id) {
            if (frame % periods[id] == 0) {
                run.agents.tick(run.host, frame / 60.0, run.ids[id]);
            }
        }
        REQUIRE((frame % 60 != 0 || run.agents.audit().empty()));
    }
    return runs;
}

TEST_CASE("dormant waiters do not stall a queue, and a slow one still gets its turns") {
    std::vector<int> periods(23, 1'000'000);
    std::fill_n(periods.begin(), 3, 1);
    const std::vector<int> runs = runs_at_periods(periods);
    CHECK(*std::min_element(runs.begin(), runs.begin() + 3) > 160);
    CHECK(runs_at_periods({1, 1, 120}).back() >= 9);
    CHECK(runs_at_periods({120, 120, 120}) == std::vector{5, 5, 5});
}

TEST_CASE("a small population takes memory and saved bytes in proportion to its agents") {
    const tree behaviour =
        tree_of(R"({"blackboard": {"a": 0, "b": 0}, "root": {"type": "utility_selector", "children": [
        {"type": "cooldown", "score": 1, "seconds": 1, "child": {"type": "wait", "seconds": 1}},
        {"type": "timeout", "score": 1, "seconds": 1, "child": {"type": "wait", "seconds": 1}}]}})");
    const rig few(behaviour, 3);
    const rig many(behaviour, 640);
    CHECK(few.agents.bytes() / 3 < 2 * many.agents.bytes() / 640);
    CHECK(few.agents.save().size() / 3 < 2 * many.agents.save().size() / 640);
}

} // namespace
} // namespace vigil::ai::testing
