// One agent that nobody watches takes a route of jumps. Any other goes through the nodes' own code, on masks.
#include "tests/ai/rig.hpp"
#include "tests/ai/sketch.hpp"

#include <algorithm>
#include <tuple>

namespace vigil::ai::testing {
namespace {

struct abort_log final : observer {
    attention level;
    std::vector<std::tuple<std::uint64_t, node_id, cause, node_id>> heard;

    explicit abort_log(attention wanted) : level(wanted) {}
    attention watches(entity) const override { return level; }
    void aborted(const node_event& at, const reason& why) override {
        heard.emplace_back(at.self.id, at.node, why.cause, why.by);
    }
};

/// Turns most of a tree's parents into ones that only steer.
void make_steering(sketches::sketch& at, sketches::dice& random) {
    using enum sketches::form;
    if (!at.children.empty() && !random.one_in(5)) {
        at.is = at.children.size() == 1 ? std::array{conditional, conditional, inverter, force_success,
                                                     force_failure}[random.below(5)]
                                        : std::array{sequence, selector, reactive_sequence, reactive_selector,
                                                     reactive_selector}[random.below(5)];
    }
    for (sketches::sketch& child : at.children) {
        make_steering(child, random);
    }
}

/// Now and then does something between ticks that changes what an agent is running.
void meddle(population& crew, sketches::stage& host, sketches::dice& random) {
    const agent_id agent = crew.agents()[random.below(3)];
    const node_id node = random.below(static_cast<std::uint32_t>(crew.tree().nodes().size()));
    const std::uint32_t deed = random.below(40);
    if (deed == 0) {
        crew.abort(agent, host);
    } else if (deed == 1) {
        crew.set_group(agent, random.below(2), host);
    } else if (deed == 2) {
        crew.force(agent, node, status::success);
        crew.tick(host, crew.now(), agent);
        crew.force(agent, node, std::nullopt);
    } else if (deed == 3) {
        crew.reload(tree(crew.tree()), host);
    } else if (deed == 4) {
        const entity self = crew.entity_of(agent);
        crew.remove(agent, host);
        crew.add(self);
        CHECK_THROWS_AS(crew.tick(host, crew.now(), agent), std::invalid_argument);
    }
}

TEST_CASE("routes do what masks do, abort for abort, however ticks alone and together are mixed") {
    using namespace sketches;
    std::size_t aborts = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        dice random{scrambled(seed)};
        sketch root = random_sketch(random, 3 + random.below(40));
        make_steering(root, random);
        const tree behaviour = sketch_writer({static_cast<scope>(seed % 3), scope::agent}).compile(root);
        std::array logs{abort_log(attention::events), abort_log(attention::aborts)};
        std::array hosts{stage(3), stage(3), stage(3)};
        std::array twins{population(behaviour), population(behaviour), population(behaviour)};
        for (std::size_t twin = 0; twin < twins.size(); ++twin) {
            twins[twin].observe(twin < logs.size() ? &logs[twin] : nullptr);
            for (std::uint32_t id = 0; id < 3; ++id) {
                twins[twin].add({id});
            }
            dice inputs{seed};
            for (int tick = 0; tick < 30; ++tick) {
                for (subject& each : hosts[twin]) {
                    each.inputs[inputs.below(input_count)] = static_cast<float>(inputs.unit());
                    each.inputs[inputs.below(input_count)] = static_cast<float>(inputs.unit());
                }
                meddle(twins[twin], hosts[twin], inputs);
                if (inputs.one_in(4)) {
                    twins[twin].tick(hosts[twin], tick * tick_seconds);
                    continue;
                }
                for (const agent_id agent : twins[twin].agents()) {
                    twins[twin].tick(hosts[twin], tick * tick_seconds, agent);
                }
            }
            REQUIRE(twins[twin].hash() == twins[0].hash());
            for (std::size_t id = 0; id < 3; ++id) {
                REQUIRE(hosts[twin][id].checksum == hosts[0][id].checksum);
            }
        }
        REQUIRE(logs[1].heard == logs[0].heard);
        aborts += logs[0].heard.size();
    }
    CHECK(aborts > 2000);
}

TEST_CASE("a route tests keys as an expression does") {
    for (const char* when : {"n > 2", "n < 2", "n >= 2", "n <= 2", "!(n > 2)", "on", "!on", "2 < n"}) {
        for (const double n : {1, 2, 3}) {
            const std::string text =
                R"({"blackboard": {"n": 0, "on": false}, "root": {"type": "conditional", "when": ")" +
                std::string(when) + R"(", "child": {"type": "A"}}})";
            std::array runs{rig(text, 1), rig(text, 2)};
            for (rig& run : runs) {
                run.set("n", n);
                run.set("on", n == 2);
            }
            CAPTURE(text);
            CHECK(runs[0].tick() == runs[1].tick());
        }
    }
}

TEST_CASE("any of a hundred branches takes over from a lone agent's last") {
    std::string children;
    for (int child = 0; child < 100; ++child) {
        children += R"({"type": "conditional", "when": "n <= )" + std::to_string(child) +
                    R"(", "child": {"type": "idle"}}, )";
    }
    rig run(R"({"blackboard": {"n": 100}, "root": {"type": "reactive_selector", "children": [)" + children +
                R"({"type": "idle"}]}})",
            1);
    for (const node_id branch : {100U, 99U, 60U, 49U, 48U, 47U, 0U, 100U, 48U, 100U}) {
        run.set("n", static_cast<double>(branch));
        run.tick();
        run.tick();
        CHECK(run.agents.running_nodes(run.agents.agents().front()).at(1) == 1 + 2 * branch);
    }
}

TEST_CASE("a wide selector tries its children in the order of a narrow one") {
    for (const char* type : {"priority_selector", "utility_selector"}) {
        std::string children;
        std::vector<std::pair<int, int>> ranked;
        for (int child = 0; child < 40; ++child) {
            const int score = 1 + child * 7 % 11;
            ranked.emplace_back(-score, child);
            children += std::string(child == 0 ? "" : ", ") + R"({"type": "force_failure", "score": )" +
                        std::to_string(score) + R"(, "child": {"type": "log", "message": ")" +
                        std::to_string(child) + "\"}}";
        }
        std::sort(ranked.begin(), ranked.end());
        std::string expected;
        for (const auto& [rank, child] : ranked) {
            expected += (expected.empty() ? "" : " ") + std::to_string(child);
        }
        rig run(with_root(R"({"type": ")" + std::string(type) + R"(", "children": [)" + children + "]}"), 2);
        CHECK(run.tick() == expected);
        CHECK(run.tick() == expected);
    }
}

} // namespace
} // namespace vigil::ai::testing
