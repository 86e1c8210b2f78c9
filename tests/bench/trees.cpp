#include "tests/ai/textbook.hpp"
#include "tests/bench/tree_timing.hpp"
#include "tests/bench/trees_guard.hpp"

#include <vigil/ai/observer.hpp>

#include <cstdio>

namespace vigil::bench {
namespace {

using ai::status;
using namespace guards;

/// The guard's tree in the textbook design, with no more in a node than this tree needs.
class plain_task {
public:
    virtual ~plain_task() = default;
    virtual status tick(guard& own) = 0;
    virtual void abort(guard&) {}
};

using task_pointer = std::unique_ptr<plain_task>;

template <status GoesOn, bool IsReactive>
class plain_composite final : public plain_task {
public:
    template <class... Children>
    explicit plain_composite(Children... children) {
        children_.reserve(sizeof...(children));
        (children_.push_back(std::move(children)), ...);
    }

    status tick(guard& own) override {
        for (std::size_t next = IsReactive || running_ == none ? 0 : running_; next < children_.size();
             ++next) {
            if (const status result = children_[next]->tick(own); result != GoesOn) {
                if (IsReactive && running_ > next) {
                    abort(own);
                }
                running_ = result == status::running ? next : none;
                return result;
            }
        }
        running_ = none;
        return GoesOn;
    }

    void abort(guard& own) override {
        if (running_ != none) {
            children_[std::exchange(running_, none)]->abort(own);
        }
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};
    std::vector<task_pointer> children_;
    std::size_t running_ = none;
};

template <class Test>
task_pointer plain_condition(Test) {
    struct made final : plain_task {
        status tick(guard& own) override { return Test{}(own) ? status::success : status::failure; }
    };
    return std::make_unique<made>();
}

template <deed What>
task_pointer plain_action() {
    struct made final : plain_task {
        std::uint32_t ticks = 0;

        status tick(guard& own) override {
            own.act(What);
            ticks = ticks + 1 < ticks_of(What) ? ticks + 1 : 0;
            return ticks != 0 ? status::running : status::success;
        }
        void abort(guard& own) override { ticks = 0, ++own.aborts; }
    };
    return std::make_unique<made>();
}

task_pointer plain_guard_tree() {
    const auto sequence = [](auto... children) -> task_pointer {
        return std::make_unique<plain_composite<status::success, false>>(std::move(children)...);
    };
    task_pointer close_in = std::make_unique<plain_composite<status::failure, false>>(
        sequence(plain_condition([](const guard& own) { return own.has_flank_slot; }),
                 plain_action<deed::flank>()),
        plain_action<deed::chase>());
    return std::make_unique<plain_composite<status::failure, true>>(
        sequence(plain_condition([](const guard& own) { return own.health < 20; }),
                 plain_action<deed::flee>()),
        sequence(plain_condition([](const guard& own) { return own.distance < 1.5F; }),
                 plain_action<deed::attack>()),
        sequence(plain_condition([](const guard& own) { return own.distance < 12; }), std::move(close_in)),
        sequence(plain_condition([](const guard& own) { return own.heard_noise; }),
                 plain_action<deed::investigate>()),
        sequence(plain_action<deed::move>(), plain_action<deed::wait>(),
                 plain_action<deed::next_waypoint>()));
}

json::value time_guards(std::size_t agents, tree_effort effort) {
    const std::size_t ticks = effort.ticks_for(std::max<std::size_t>(agents, 10));
    const schedule inputs(agents, ticks * effort.rounds);
    std::array hosts{crowd(agents), crowd(agents), crowd(agents)};
    ai::population engine = populate(ai::parse_tree(guard_tree, guard_catalogue()), agents);
    std::vector<task_pointer> roots(agents);
    std::generate(roots.begin(), roots.end(), plain_guard_tree);

    const auto [vigil, handwritten, textbook] = time_in_turn(
        effort.rounds, ticks, agents,
        [&](std::size_t tick) {
            inputs.apply(tick, hosts[0]);
            engine.tick(hosts[0], static_cast<double>(tick) / 60);
        },
        [&](std::size_t tick) {
            inputs.apply(tick, hosts[1]);
            for (guard& each : hosts[1]) {
                tick_by_hand(each);
            }
        },
        [&](std::size_t tick) {
            inputs.apply(tick, hosts[2]);
            for (std::size_t index = 0; index < agents; ++index) {
                roots[index]->tick(hosts[2][index]);
            }
        });
    require_same(checksum_of(hosts[0]), checksum_of(hosts[1]));
    require_same(checksum_of(hosts[0]), checksum_of(hosts[2]));
    return json::object{{"agents", agents},
                        {"vigil_ns", vigil},
                        {"handwritten_ns", handwritten},
                        {"textbook_ns", textbook},
                        {"bytes_per_agent", per_agent(engine)}};
}

/// A selector over random branches, so that no one node near the root decides how much of the tree is used.
ai::sketches::sketch large_sketch(std::size_t nodes, std::uint64_t seed) {
    using namespace ai::sketches;
    dice random{seed};
    sketch root{.is = form::reactive_selector};
    constexpr std::uint32_t branches = 5;
    for (std::uint32_t branch = 0; branch < branches; ++branch) {
        sketch gate{.is = form::conditional, .id = 1, .which = branch, .amount = 2, .option = true};
        gate.children.push_back(random_sketch(random, (nodes - 1 + branch) / branches - 1));
        root.children.push_back(std::move(gate));
    }
    return root;
}

struct visit_counter final : ai::observer {
    std::size_t visits = 0;

    ai::attention watches(ai::entity) const override { return ai::attention::events; }
    void ticked(const ai::node_event&, status, const ai::reason&) override { ++visits; }
};

json::value time_large_tree(std::size_t nodes, std::size_t agents, tree_effort effort, std::uint64_t seed) {
    using namespace ai::sketches;
    const sketch root = large_sketch(nodes, seed);
    ai::population engine = populate(sketch_writer().compile(root), agents);
    std::array hosts{stage(agents), stage(agents)};
    std::vector<textbook::mind> minds;
    minds.reserve(agents);
    for (std::uint32_t id = 0; id < agents; ++id) {
        minds.push_back(textbook::make_mind(root, hosts[1][id], 1, id));
    }
    // Each agent has one input changed on every twentieth tick, and all of them on the first.
    const auto stir = [agents](stage& all, std::size_t tick) {
        dice random{scrambled(tick)};
        for (std::size_t id = tick % 20; id < agents; id += tick == 0 ? 1 : 20) {
            for (std::uint32_t change = 0; change < (tick == 0 ? input_count : 1); ++change) {
                all[id].inputs[tick == 0 ? change : random.below(input_count)] =
                    static_cast<float>(random.unit());
            }
        }
        return static_cast<double>(tick) * tick_seconds;
    };
    const std::size_t ticks = effort.ticks_for(agents * 20);
    const auto [vigil, plain] = time_in_turn(
        effort.rounds, ticks, agents, [&](std::size_t tick) { engine.tick(hosts[0], stir(hosts[0], tick)); },
        [&](std::size_t tick) {
            const double now = stir(hosts[1], tick);
            for (textbook::mind& each : minds) {
                each.now = now;
                each.root->run(each);
            }
        });
    for (std::size_t id = 0; id < agents; ++id) {
        require_same(hosts[0][id].checksum, hosts[1][id].checksum);
    }

    visit_counter counter;
    engine.observe(&counter);
    for (std::size_t tick = ticks * effort.rounds; tick < ticks * (effort.rounds + 1); ++tick) {
        engine.tick(hosts[0], stir(hosts[0], tick));
    }
    return json::object{{"nodes", engine.tree().nodes().size()},
                        {"agents", agents},
                        {"visits", static_cast<double>(counter.visits) / static_cast<double>(ticks * agents)},
                        {"vigil_ns", vigil},
                        {"textbook_ns", plain},
                        {"bytes_per_agent", per_agent(engine)}};
}

/// A column for each field.
void print_rows(const char* title, const json::value& rows) {
    std::printf("\n%s\n", title);
    for (const json::member& field : rows.items().front().members()) {
        std::printf(" %s", field.key.c_str());
    }
    for (const json::value& row : rows.items()) {
        std::puts("");
        for (const json::member& field : row.members()) {
            std::printf(" %*.*f", static_cast<int>(field.key.size()), field.key.ends_with("_ns") ? 1 : 0,
                        field.value.number());
        }
    }
    std::puts("");
}

void print_tree_tables(const json::value& results) {
    std::printf("The five-branch tree, in ns per agent-tick\n%8s %9s %12s %9s %14s %12s\n", "agents", "vigil",
                "handwritten", "textbook", "x handwritten", "bytes/agent");
    for (const char* part : {"alone", "guard"}) {
        for (const json::value& row : results[part].items()) {
            std::printf("%8.0f %9.1f %12.1f %9.1f %14.2f %12.1f\n", row["agents"].number(),
                        row["vigil_ns"].number(), row["handwritten_ns"].number(), row["textbook_ns"].number(),
                        row["vigil_ns"].number() / row["handwritten_ns"].number(),
                        row["bytes_per_agent"].number());
        }
    }
    std::printf("\nRandom trees with every node type, in ns per agent-tick\n%8s %8s %8s %9s %9s %10s %12s\n",
                "nodes", "agents", "visits", "vigil", "textbook", "ns/visit", "bytes/agent");
    for (const json::value& row : results["large"].items()) {
        std::printf("%8.0f %8.0f %8.1f %9.1f %9.1f %10.1f %12.0f\n", row["nodes"].number(),
                    row["agents"].number(), row["visits"].number(), row["vigil_ns"].number(),
                    row["textbook_ns"].number(), row["vigil_ns"].number() / row["visits"].number(),
                    row["bytes_per_agent"].number());
    }
    print_rows("The five-branch tree in one call, in a call for each agent, and watched", results["calls"]);
    print_rows("200 trees with 1 to 5 agents each, and as many agents on one tree", results["small"]);
    print_rows("The shipped guard's tree with its real leaves, in a calm demo", results["shipped"]);
}

void run_trees(const options& chosen) {
    const tree_effort effort = chosen.quick ? tree_effort{3, 200'000} : tree_effort{11, 2'000'000};
    json::array guard_rows;
    for (const std::size_t agents : {100, 10'000, 100'000}) {
        guard_rows.push_back(time_guards(agents, effort));
    }
    json::array large_rows;
    for (const std::size_t nodes : {200, 2000}) {
        for (const std::size_t agents : {1, 100, chosen.quick ? 200 : 2000}) {
            large_rows.push_back(time_large_tree(nodes, agents, effort, 1));
        }
    }
    const json::value results =
        json::object{{"guard", guard_rows},
                     {"alone", json::array{time_guards(1, effort), time_guards(10, effort)}},
                     {"large", large_rows},
                     {"calls", json::array{time_ways_of_ticking(1, effort), time_ways_of_ticking(100, effort),
                                           time_ways_of_ticking(2000, effort)}},
                     {"small", time_small_trees(effort)},
                     {"shipped", json::array{time_shipped_guard(1, effort),
                                             time_shipped_guard(chosen.quick ? 2 : 4, effort)}}};
    if (chosen.json) {
        std::puts(json::to_compact(results).c_str());
    } else {
        print_tree_tables(results);
    }
}

const bool trees_registered = register_benchmark(
    {"trees", "Behaviour-tree ticks, against hand-written code and the textbook design", run_trees});

} // namespace
} // namespace vigil::bench
