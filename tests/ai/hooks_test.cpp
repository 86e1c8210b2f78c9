// What a host's node can own, remember and declare.
#include "tests/ai/rig.hpp"

#include <future>

namespace vigil::ai::testing {
namespace {

using agent_context = context<notebook>;

void jot(agent_context& agent, const std::string& event) {
    agent.host().write(agent.self(), event);
}

/// Does what `results['J']` says, and throws while `distance` is negative.
struct job {
    struct state {
        std::future<int> answer;
        std::shared_ptr<int> token;
    };
    std::shared_ptr<int> token = std::make_shared<int>();

    void enter(agent_context& agent, state& own) const {
        own = {std::async(std::launch::deferred, [] { return 1; }), token};
        jot(agent, "enter");
    }
    static status tick(agent_context& agent, state& own) {
        REQUIRE(own.answer.valid());
        if (agent.host().distance < 0) {
            throw std::runtime_error("the job failed");
        }
        return agent.host().results.try_emplace('J', status::running).first->second;
    }
    static void exit(agent_context& agent, state&, exit_reason why) {
        jot(agent, std::array{"success", "failure", "aborted", "threw"}[static_cast<std::size_t>(why)]);
    }
};

struct counter {
    struct state {
        int ticks = 0;
    };
    struct memory {
        int entries = 10;
    };

    static void enter(agent_context&, state&, memory& kept) { ++kept.entries; }
    static void restored(agent_context& agent, state& own, memory&) {
        jot(agent, "restored" + std::to_string(own.ticks));
    }
    static status tick(agent_context& agent, state& own, memory& kept) {
        jot(agent, std::to_string(kept.entries));
        return ++own.ticks == 2 ? status::success : status::running;
    }
};

/// As Nav2's RateController: it starts its child at most `hz` times a second, and lets a running child go on.
struct rate_controller {
    input<double> hz;
    struct state {
        bool is_child_running = false;
    };
    struct memory {
        double last_success = -1e9;
    };
    static constexpr node_traits traits{.throttles = true};

    void declare(parameters& list) { list.add("hz", hz, "Starts a second."); }
    std::optional<status> before(agent_context& agent, state& own, memory& kept) const {
        const bool is_due = own.is_child_running || agent.has_passed(kept.last_success, 1 / agent.get(hz));
        return is_due ? std::nullopt : std::optional(status::running);
    }
    static status after(agent_context& agent, state& own, memory& kept, status child) {
        own.is_child_running = child == status::running;
        kept.last_success = child == status::success ? agent.now() : kept.last_success;
        return child;
    }
};

/// As Nav2's RoundRobin: each entry starts at the child after the last one tried, and it fails if all do.
struct round_robin {
    struct state {
        std::size_t failures = 0;
    };
    struct memory {
        std::size_t next = 0;
    };

    static step next(agent_context&, state& own, memory& kept, const turn& last) {
        if (last.child && last.result != status::running) {
            kept.next = *last.child + 1;
        }
        const bool goes_on =
            !last.child || (last.result == status::failure && ++own.failures < last.children);
        return goes_on ? step::tick(kept.next % last.children) : step::end(last.result);
    }
};

struct nearest_first {
    std::vector<input<double>> costs;

    void declare(parameters& list) {
        list.each_child(
            [&](parameters& child) { child.add("cost", costs.emplace_back(), "The least wins."); });
    }
    step next(agent_context& agent, const turn& last) const {
        const auto best = std::min_element(costs.begin(), costs.end(), [&](const auto& a, const auto& b) {
            return agent.get(a) < agent.get(b);
        });
        return last.child ? step::end(last.result)
                          : step::switch_to(static_cast<std::size_t>(best - costs.begin()));
    }
};

template <bool OnlyLooks>
struct passer {
    static constexpr node_traits traits{.only_looks = OnlyLooks};
    static status after(agent_context&, status child) { return child; }
};

struct with_stats {
    json::value stats;
    std::vector<std::string> lines;

    void declare(parameters& list) {
        list.add("stats", stats, json::shapes::record({{"damage", json::shapes::number({0, 100})}}, "stat"),
                 ".");
        list.add("lines", lines, ".", "hi");
    }
    void enter(agent_context& agent) const {
        jot(agent, lines.back() + std::to_string(int(stats["damage"].number())));
    }
    static void exit(agent_context& agent, exit_reason) { jot(agent, "undone"); }
};

struct generic_hooks {
    /// A parameter may have a hook's name.
    input<double> exit;

    void enter(auto& agent) const { jot(agent, "enter"); }
    void abort(auto& agent) const { jot(agent, "abort"); }
    static status tick(agent_context&) { return status::running; }
};

catalogue<notebook> hook_catalogue(const job& worker = {}) {
    catalogue<notebook> known = noted_actions();
    known.action("job", ".", worker)
        .action<counter>("counter", ".")
        .action<generic_hooks>("generic", ".")
        .decorator<rate_controller>("rate_controller", ".")
        .decorator<passer<true>>("looker", ".")
        .decorator<passer<false>>("passer", ".")
        .decorator<with_stats>("with_stats", ".")
        .composite<round_robin>("round_robin", ".")
        .composite<nearest_first>("nearest_first", ".")
        .condition("dawdle", ".", [](agent_context&) { return status::running; });
    return known;
}

rig hooked(const std::string& root) {
    return rig(parse_tree(with_root(root), hook_catalogue()));
}

std::string hook_problems(const std::string& root) {
    return trial_load(with_root(root), {}, hook_catalogue()).problems.text();
}

TEST_CASE("exit hears of every ending, and what a state owns is then let go") {
    const job worker;
    rig run(parse_tree(with_root(R"({"type": "job"})"), hook_catalogue(worker)));
    const long idle_uses = worker.token.use_count();
    const auto ending_by = [&](auto cause) {
        run.host.results['J'] = status::running;
        run.host.distance = 1;
        CHECK(run.tick() == "enter");
        CHECK(worker.token.use_count() == idle_uses + 1);
        const std::string events = cause();
        CHECK(worker.token.use_count() == idle_uses);
        return events + run.host.take();
    };
    CHECK(ending_by([&] { return run.host.results['J'] = status::success, run.tick(); }) == "success");
    CHECK(ending_by([&] { return run.host.results['J'] = status::failure, run.tick(); }) == "failure");
    CHECK(ending_by([&] { return run.agents.abort(run.ids[0], run.host), ""; }) == "aborted");
    CHECK(ending_by([&] {
              run.host.distance = -1;
              CHECK_THROWS(run.tick());
              return "";
          }) == "threw");
    CHECK(ending_by([&] { return run.agents.remove(run.ids[0], run.host), ""; }) == "aborted");
}

TEST_CASE("a state that owns something lasts through a reload, and starts again after a restore") {
    rig run = hooked(R"({"type": "sequence", "children": [{"type": "job"}]})");
    CHECK(run.tick() == "enter");
    run.agents.reload(
        parse_tree(with_root(R"({"type": "sequence", "children": [{"type": "A"}, {"type": "job"}]})"),
                   hook_catalogue()),
        run.host);
    CHECK(run.tick().empty());
    run.agents = population::restore(run.agents.tree(), run.agents.save());
    CHECK(run.tick() == "enter");
    CHECK(run.tick().empty());
}

TEST_CASE("memory lasts between entries and through a save, and a running leaf is told of the restore") {
    rig run = hooked(R"({"type": "counter"})");
    for (const char* said : {"11", "11", "12"}) {
        CHECK(run.tick() == said);
    }
    run.agents = population::restore(run.agents.tree(), run.agents.save());
    CHECK(run.tick() == "restored1 12");
    CHECK(run.tick() == "13");
    run.agents.remove(run.agents.agents().front(), run.host);
    run.agents.add({0});
    CHECK(run.tick() == "11");
}

TEST_CASE("a rate limiter starts its child no more often than it is told") {
    rig run = hooked(R"({"type": "rate_controller", "hz": 4, "child": {"type": "A"}})");
    run.host.results['A'] = status::success;
    std::string starts;
    while (run.ticks < 8) {
        starts += run.tick().empty() ? '.' : 'A';
    }
    CHECK(starts == "A..A..A.");
}

TEST_CASE("a round robin goes on from where it was, and fails once all have") {
    rig run = hooked(R"({"type": "round_robin", "children": [{"type": "A"}, {"type": "B"}, {"type": "C"}]})");
    run.host.results = {{'A', status::success}, {'B', status::failure}};
    CHECK(run.tick() == "+A A=S");
    CHECK(run.tick() == "+B B=F +C C=R");
    run.host.results = {{'A', status::failure}, {'B', status::failure}, {'C', status::failure}};
    CHECK(run.tick() == "C=F +A A=F");
    CHECK(run.result() == status::failure);
    CHECK(run.tick() == "+B B=F +C C=F +A A=F");
}

TEST_CASE("a host's composite reads parameters from its children") {
    rig run = hooked(
        R"({"type": "nearest_first", "children": [{"type": "A", "cost": "distance"}, {"type": "B", "cost": 5}]})");
    CHECK(run.tick() == "+B B=R");
    run.host.distance = 1;
    CHECK(run.tick() == "!B +A A=R");
    CHECK_MENTIONS(hook_problems(R"({"type": "nearest_first", "children": [{"type": "A"}]})"),
                   R"("cost" is missing)");
}

TEST_CASE("a host's decorator is a check if it says so, and is warned of where that matters if it does not") {
    const auto guarded = [](const std::string& type) {
        return R"({"type": "reactive_sequence", "children": [{"type": ")" + type +
               R"(", "child": {"type": "condition", "when": "distance > 5"}}, {"type": "A"}]})";
    };
    rig run = hooked(guarded("looker"));
    run.tick();
    run.host.distance = 1;
    CHECK(run.tick() == "!A");
    CHECK(hook_problems(guarded("looker")).empty());
    CHECK_MENTIONS(hook_problems(guarded("passer")), R"("passer" is not a check)");
    CHECK_THROWS_WITH(hooked(R"({"type": "dawdle"})").tick(), doctest::Contains("cannot return running"));
}

TEST_CASE("a parameter can be an object or a list of texts, checked at load") {
    rig run = hooked(
        R"({"type": "with_stats", "stats": {"damage": 60}, "lines": ["a", "b"], "child": {"type": "A"}})");
    CHECK(run.tick() == "b60 +A A=R");
    run.agents.abort(run.ids[0], run.host);
    CHECK(run.host.take() == "!A undone");
    const trial_load tried(
        with_root(R"({"type": "with_stats", "stats": {"damge": 1}, "child": {"type": "A"}})"), {},
        hook_catalogue());
    REQUIRE(tried.problems.all().size() == 1);
    CHECK(tried.problems.all()[0].fix == R"(did you mean "damage"?)");
    CHECK(tried.problems.all()[0].where.steps == std::vector<json::path_step>{"root", "stats", "damge"});
}

TEST_CASE("hooks that are templates are called") {
    rig run = hooked(R"({"type": "generic"})");
    CHECK(run.tick() == "enter");
    run.agents.abort(run.ids[0], &run.host);
    CHECK(run.host.take() == "abort");
}

TEST_CASE("a host of another type is refused by name") {
    struct diary : notebook {
    } derived;
    CHECK_THROWS_WITH(hooked(R"({"type": "A"})").agents.tick(derived, 0),
                      doctest::Contains("notebook&>(host)"));
}

TEST_CASE("a host's type takes the place of a newer built-in one of its name") {
    catalogue<notebook> known;
    known.action("for_each", ".", noted_action{});
    CHECK(rig(parse_tree(with_root(R"({"type": "for_each"})"), known)).tick() == "+A A=R");
}

} // namespace
} // namespace vigil::ai::testing
