#include "tests/ai/rig.hpp"
#include "tests/ai/sketch.hpp"

#include <algorithm>

namespace vigil::ai::testing {
namespace {

using sketches::dice;
using sketches::numbered;

/// Keys, by number, to their values.
using facts = std::map<std::uint32_t, bool>;

struct puzzle {
    struct move {
        facts needs;
        facts effects;
        std::uint32_t cost;
    };
    facts start;
    facts goal;
    std::vector<move> moves;
};

puzzle random_puzzle(dice& random) {
    const std::uint32_t keys = 3 + random.below(3);
    const auto some = [&](std::uint32_t count) {
        facts chosen;
        while (count-- > 0) {
            chosen[random.below(keys)] = !random.one_in(4);
        }
        return chosen;
    };
    puzzle made{.goal = some(2 + random.below(3))};
    for (std::uint32_t key = 0; key < keys; ++key) {
        made.start[key] = random.one_in(6);
    }
    for (std::uint32_t count = 4 + random.below(4); count > 0; --count) {
        made.moves.push_back({some(random.below(2)), some(1 + random.below(2)), 1 + random.below(3)});
    }
    return made;
}

/// Each step logs its own number.
tree planner_for(const puzzle& posed) {
    const auto mapping = [](const facts& values) {
        json::value written = json::object{};
        for (const auto& [key, wanted] : values) {
            written.set(numbered("key", key), wanted);
        }
        return written;
    };
    std::vector<node> steps;
    steps.reserve(posed.moves.size());
    for (const puzzle::move& each : posed.moves) {
        steps.push_back(node("log")
                            .with("message", std::to_string(steps.size()))
                            .with("requires", mapping(each.needs))
                            .with("effects", mapping(each.effects))
                            .with("cost", each.cost / 10.0));
    }
    tree_builder builder(node("planner").with("goal", mapping(posed.goal)).children(steps));
    for (const auto& [key, held] : posed.start) {
        builder.key(numbered("key", key), held);
    }
    return tree_of(json::to_compact(builder.to_json()));
}

/// Tries every order of every subset, in file order, and keeps the first of the cheapest.
struct brute_force {
    const puzzle& posed;
    std::optional<std::string> best;
    std::uint32_t best_cost = 0;

    static bool hold(const facts& wanted, const facts& state) {
        return std::includes(state.begin(), state.end(), wanted.begin(), wanted.end());
    }

    void extend(const facts& state, const std::string& plan, std::uint32_t cost) {
        if (hold(posed.goal, state)) {
            if (!best || cost < best_cost) {
                best = plan;
                best_cost = cost;
            }
            return;
        }
        for (std::size_t index = 0; index < posed.moves.size(); ++index) {
            const puzzle::move& next = posed.moves[index];
            if (!mentions(plan, std::to_string(index)) && hold(next.needs, state)) {
                facts after = next.effects;
                after.insert(state.begin(), state.end());
                extend(after, plan + (plan.empty() ? "" : " ") + std::to_string(index), cost + next.cost);
            }
        }
    }
};

TEST_CASE("the planner finds the plan that brute force does") {
    int long_plans = 0;
    int impossible = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        dice random{sketches::scrambled(seed)};
        const puzzle posed = random_puzzle(random);
        brute_force solver{posed};
        solver.extend(posed.start, "", 0);
        rig run(planner_for(posed));
        REQUIRE(run.tick() == solver.best.value_or(""));
        REQUIRE(run.result() == (solver.best ? status::success : status::failure));
        long_plans += solver.best && solver.best->size() >= 5 ? 1 : 0;
        impossible += solver.best ? 0 : 1;
    }
    CHECK(long_plans > 25);
    CHECK(impossible > 50);
}

constexpr std::string_view arming_tree = R"({"blackboard": {"has_ammo": false, "loaded": false}, "root":
    {"type": "planner", "goal": {"loaded": true}, "children": [
        {"type": "A", "requires": {"has_ammo": true}, "effects": {"loaded": true}},
        {"type": "B", "effects": {"has_ammo": true}},
        {"type": "C", "effects": {"has_ammo": true}, "cost": 3}]}})";

TEST_CASE("a planner plans again on the next tick, without the step that failed") {
    rig run(arming_tree);
    run.host.results = {{'B', status::failure}, {'C', status::success}};
    CHECK(run.tick() == "+B B=F");
    CHECK(run.result() == status::running);
    CHECK(run.tick() == "+C C=S +A A=R");
    CHECK(run.agents.inspect(run.ids[0], 0).order == std::vector<node_id>{3, 1});
    run.host.results['A'] = status::failure;
    CHECK(run.tick() == "A=F");
    CHECK(run.tick() == "");
    CHECK(run.result() == status::failure);
    run.host.results['A'] = status::success;
    CHECK(run.tick() == "+A A=S");
    CHECK(run.get("loaded") == value{true});
}

TEST_CASE("a planner plans again when a step's requirement has gone") {
    rig run(R"({"blackboard": {"armed": true, "near": false, "done": false}, "root":
        {"type": "planner", "goal": {"done": true}, "children": [
            {"type": "A", "effects": {"near": true}},
            {"type": "B", "requires": {"near": true, "armed": true}, "effects": {"done": true}},
            {"type": "C", "effects": {"armed": true}}]}})");
    CHECK(run.tick() == "+A A=R");
    run.set("armed", false);
    run.host.results['A'] = status::success;
    CHECK(run.tick() == "A=S");
    CHECK(run.tick() == "+C C=R");
}

TEST_CASE("a planner sees that two steps undo each other without trying every order of the rest") {
    puzzle posed;
    for (std::uint32_t key = 0; key < 40; ++key) {
        posed.start[key] = false;
        posed.goal[key] = true;
        posed.moves.push_back({{}, key < 38 ? facts{{key, true}} : facts{{key, true}, {key ^ 1, false}}, 1});
    }
    rig run(planner_for(posed));
    journal kept;
    run.agents.observe(&kept);
    for (int tick = 0; tick < 2; ++tick) {
        run.tick();
        CHECK(kept.why(run.agents, run.ids[0], 0).starts_with("no plan makes"));
    }
}

TEST_CASE("a planner that had no plan finds one when a key changes") {
    rig run(
        R"({"blackboard": {"armed": false, "won": false}, "root": {"type": "planner", "goal": {"won": true},
        "children": [{"type": "A", "requires": {"armed": true}, "effects": {"won": true}}]}})");
    CHECK(run.tick() == "");
    CHECK(run.tick() == "");
    run.set("armed", true);
    CHECK(run.tick() == "+A A=R");
}

TEST_CASE("a planner handles thirty goals of two steps each, which can come in any order") {
    puzzle posed;
    std::string in_order;
    for (std::uint32_t key = 0; key < 60; ++key) {
        posed.start[key] = false;
        posed.goal[key | 1] = true;
        posed.moves.push_back({key % 2 == 0 ? facts{} : facts{{key - 1, true}}, {{key, true}}, 1 + key % 3});
        in_order += (key == 0 ? "" : " ") + std::to_string(key);
    }
    CHECK(rig(planner_for(posed)).tick() == in_order);
}

} // namespace
} // namespace vigil::ai::testing
