// This file needs only tests/main.cpp and the library, so it can be built alone with ThreadSanitizer.
#include <vigil/ai.hpp>

#include <doctest/doctest.h>

#include <atomic>
#include <barrier>
#include <thread>

namespace vigil::ai::testing {
namespace {

/// The host of every thread.
struct workshop {
    std::atomic<int> at_bench = 0;
    std::atomic<int> jobs = 0;
    std::atomic<bool> was_crowded = false;
};

struct bench_job {
    struct state {
        int ticks = 0;
    };

    // Relaxed, so that the test adds no ordering that could hide a race in the engine.
    static void enter(context<workshop>& agent, state&) {
        if (agent.host().at_bench.fetch_add(1, std::memory_order_relaxed) >= 3) {
            agent.host().was_crowded = true;
        }
    }
    static void abort(context<workshop>& agent, state&) {
        agent.host().at_bench.fetch_sub(1, std::memory_order_relaxed);
    }
    static status tick(context<workshop>& agent, state& own) {
        if (++own.ticks < 2) {
            return status::running;
        }
        agent.host().jobs.fetch_add(1, std::memory_order_relaxed);
        abort(agent, own);
        return status::success;
    }
};

constexpr std::string_view workshop_tree = R"({
    "shared": {"world": {"turns": 0, "last": ""}, "group": {"turns": 0}},
    "semaphores": {"bench": {"permits": 3, "scope": "world"}, "tool": {"scope": "group"}},
    "root": {"type": "parallel", "children": [
        {"type": "repeat", "child": {"type": "sequence", "children": [
            {"type": "set", "key": "world.turns", "value": "world.turns + 1"},
            {"type": "set", "key": "group.turns", "value": "group.turns + 1"},
            {"type": "set", "key": "world.last", "value": "name"}]}},
        {"type": "repeat", "ignore_failure": true, "child": {"type": "semaphore", "resource": "bench",
            "wait": true, "child": {"type": "job"}}},
        {"type": "repeat", "ignore_failure": true, "child": {"type": "semaphore", "resource": "tool",
            "child": {"type": "conditional", "when": "world.last != name", "child": {"type": "wait", "seconds": 2}}}}]}})";

TEST_CASE("populations on different threads share a tree and boards") {
    constexpr std::uint32_t thread_count = 4;
    constexpr std::uint32_t agents_each = 70;
    constexpr int ticks = 200;
    catalogue<workshop> known;
    known.action<bench_job>("job", "Takes two ticks.");
    known.fact("name", "Its number.", [](const workshop&, entity self) { return std::to_string(self.id); });
    const tree behaviour = parse_tree(workshop_tree, known);
    const shared_boards boards = make_boards();
    workshop host;
    std::barrier frame(thread_count);

    const auto work = [&](std::uint32_t thread) {
        population agents(behaviour, 1, boards);
        journal watcher;
        agents.observe(thread == 0 ? &watcher : nullptr);
        std::vector<agent_id> ids;
        ids.reserve(agents_each);
        for (std::uint32_t index = 0; index < agents_each; ++index) {
            ids.push_back(agents.add({thread * agents_each + index}, index % 2));
        }
        for (int tick = 0; tick < ticks; ++tick) {
            agents.tick(host, tick);
            agent_id& leaver = ids[tick % agents_each];
            const entity self = agents.entity_of(leaver);
            agents.remove(leaver, host);
            leaver = agents.add(self, self.id % 2);
            if (tick % 50 == 0) {
                agents.reload(parse_tree(workshop_tree, known), host);
                CHECK(agents.audit().empty());
                CHECK(!agents.save().empty());
            }
            if (tick % 10 == 0) {
                frame.arrive_and_wait();
            }
        }
        for (const agent_id each : ids) {
            agents.remove(each, host);
        }
    };
    {
        std::vector<std::thread> threads;
        threads.reserve(thread_count);
        for (std::uint32_t thread = 0; thread < thread_count; ++thread) {
            threads.emplace_back(work, thread);
        }
        for (std::thread& each : threads) {
            each.join();
        }
    }

    population latecomers(behaviour, 1, boards);
    const agent_id witness = latecomers.add({0}, 1);
    constexpr double all_turns = thread_count * agents_each * ticks;
    CHECK(std::get<double>(latecomers.get(witness, "world.turns")) == all_turns);
    CHECK(std::get<double>(latecomers.get(witness, "group.turns")) == all_turns / 2);
    CHECK(host.jobs > 0);
    CHECK_FALSE(host.was_crowded);
    for (const permit_state& left : latecomers.semaphores(witness)) {
        CHECK(left.holders.size() + left.queue.size() == 0);
    }
}

} // namespace
} // namespace vigil::ai::testing
