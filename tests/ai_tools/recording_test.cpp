#include "tests/ai/sketch.hpp"
#include "tests/ai_tools/workshop.hpp"

#include <random>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

using namespace vigil;
using namespace vigil::tests;

namespace {

constexpr std::string_view busy_tree = R"({
  "blackboard": {"jobs": 0, "task": "none", "tired": false, "spot": [1, 2]},
  "shared": {"group": {"alarm": 0}, "world": {"made": 0}},
  "semaphores": {"bench": {"permits": 2, "scope": "world"}},
  "root": {"type": "reactive_selector", "children": [
    {"type": "cooldown", "name": "Meal", "seconds": 0.7, "child":
      {"type": "conditional", "when": "hunger > 7", "child": {"type": "sequence", "children": [
        {"type": "set", "key": "task", "value": "'eating'"}, {"type": "wait", "seconds": 0.2}, {"type": "eat"}]}}},
    {"type": "conditional", "name": "Odd", "when": "hunger > 5", "child": {"type": "condition", "when": "jobs > 2"}},
    {"type": "utility_selector", "name": "Jobs", "children": [
      {"type": "semaphore", "name": "Bench", "resource": "bench", "wait": true, "score": "hunger / 10", "child":
        {"type": "timeout", "seconds": 0.3, "child": {"type": "work"}}},
      {"type": "sequence", "name": "Sweep", "score": 0.3, "children": [
        {"type": "set", "key": "jobs", "value": "jobs + 1"}, {"type": "set", "key": "task", "value": "'sweeping'"},
        {"type": "set", "key": "group.alarm", "value": "jobs"}, {"type": "set", "key": "world.made", "value": "world.made + 1"},
        {"type": "parallel", "succeed_on": "any", "children": [{"type": "work"}, {"type": "wait", "seconds": 0.2}]}]}]}]}})";

/// Gives a recorder, a journal and a coverage count the same events.
struct witnesses : ai::observer {
    ai::recorder recorder;
    ai::journal journal;
    ai::coverage covered;

    witnesses(const std::filesystem::path& file, const ai::recorder_options& options)
        : recorder(file, options) {}

    void entered_together(const ai::node_batch& batch) override { covered.entered_together(batch); }
    void ticked_together(const ai::node_batch& batch) override {
        for (ai::observer* each : std::initializer_list<ai::observer*>{&recorder, &journal, &covered}) {
            each->ticked_together(batch);
        }
    }
    void aborted(const ai::node_event& event, const ai::reason& why) override {
        recorder.aborted(event, why);
        journal.aborted(event, why);
    }
    void removed(const ai::node_event& event) override { recorder.removed(event); }
};

/// All that can be asked of one agent: each node's state and reason, and each key.
std::vector<std::string> account_from(const ai::tree& tree, const auto& node_text, const auto& key_value) {
    std::vector<std::string> lines;
    lines.reserve(tree.nodes().size());
    for (ai::node_id node = 0; node < tree.nodes().size(); ++node) {
        lines.push_back(tree[node].label() + ": " + node_text(node));
    }
    for (ai::key_id key = 0; key < tree.keys().size(); ++key) {
        if (tree.keys()[key].scope == ai::scope::agent) {
            lines.push_back(ai::to_string(key_value(key)));
        }
    }
    return lines;
}

struct busy_run {
    scratch_folder folder;
    std::filesystem::path file = folder.path() / "run.vtrace";
    ai::catalogue<workshop> known = workshop_catalogue();
    workshop shop;
    ai::population crew{ai::parse_tree(busy_tree, known)};
    std::mt19937 random{3};
    int ticks = 0;

    void hire(std::uint32_t count) {
        for (std::uint32_t index = 0; index < count; ++index) {
            crew.add({index}, index % 3);
        }
    }

    double tick() {
        for (double& hunger : shop.hunger) {
            hunger += static_cast<double>(random() % 100) / 80;
        }
        const double now = ticks++ / 10.0;
        crew.tick(shop, now);
        return now;
    }
};

std::string why(const ai::recording& recorded, ai::entity self, const char* node) {
    return ai::to_string(recorded.explain(self, recorded.tree_of(self)->find_node(node).value()));
}

/// `play_round` ticks the crew and gives the time. With few values recorded, the words may be older than the
/// journal's, but never the decisions.
void compare_with_journal(ai::population& crew, bool is_detailed, int rounds,
                          const std::function<double()>& play_round) {
    const scratch_folder folder;
    const auto file = folder.path() / "run.vtrace";
    std::mt19937 random(1);
    witnesses seen(file, {.detailed_agents = is_detailed ? 1000U : 0U});
    crew.observe(&seen);
    const auto words = [&](const ai::explanation& said, bool is_running, const ai::node_record& last) {
        return (is_detailed ? ai::to_string(said) : std::to_string(static_cast<int>(said.is))) +
               (is_running ? " *" : " ") + std::to_string(static_cast<int>(last.reason.cause));
    };
    std::vector<std::tuple<double, ai::entity, std::vector<std::string>>> moments;
    for (int round = 0; round < rounds; ++round) {
        const double now = play_round();
        const ai::agent_id agent = crew.agents()[random() % crew.size()];
        moments.emplace_back(now, crew.entity_of(agent),
                             account_from(
                                 crew.tree(),
                                 [&](ai::node_id node) {
                                     return words(seen.journal.explain(crew, agent, node),
                                                  crew.is_running(agent, node),
                                                  seen.journal.is_fresh(crew, agent, node)
                                                      ? seen.journal.record(crew, agent, node)
                                                      : ai::node_record{});
                                 },
                                 [&](ai::key_id key) { return crew.get(agent, key); }));
    }
    crew.observe(nullptr);

    ai::recording recorded(file);
    REQUIRE(recorded.damage().empty());
    std::shuffle(moments.begin(), moments.end(), random);
    moments.resize(moments.size() / 3);
    for (const auto& moment : moments) {
        const ai::entity self = std::get<1>(moment);
        recorded.seek(std::get<0>(moment));
        const ai::tick_account& account = recorded.account(self);
        if (!recorded.is_live(self)) {
            continue;
        }
        const auto lines = account_from(
            *recorded.tree_of(self),
            [&](ai::node_id node) {
                return words(recorded.explain(self, node), recorded.is_running(self, node),
                             account.is_fresh(node) ? account.record(node) : ai::node_record{});
            },
            [&](ai::key_id key) { return recorded.get(self, key).value(); });
        for (std::size_t index = 0; index < lines.size(); ++index) {
            CHECK(lines[index] == std::get<2>(moment)[index]);
        }
    }
    ai::coverage covered;
    recorded.add_to(covered);
    CHECK(covered.page() == seen.covered.page());
}

} // namespace

TEST_CASE("a recording says at every moment what the journal said then, as agents come and go") {
    for (const bool is_detailed : {true, false}) {
        busy_run run;
        run.hire(70);
        compare_with_journal(run.crew, is_detailed, 70, [&] {
            if (run.ticks % 3 == 1) {
                run.crew.remove(run.crew.agents()[run.random() % run.crew.size()], run.shop);
                run.crew.add({100U + static_cast<unsigned>(run.ticks)});
            }
            return run.tick();
        });
    }
}

TEST_CASE("a recording shows that a population's last agent was removed, though it was running nothing") {
    const scratch_folder folder;
    const auto file = folder.path() / "run.vtrace";
    workshop shop;
    ai::population crew(ai::parse_tree(R"({"root": {"type": "eat"}})", workshop_catalogue()));
    ai::recorder recorder(file);
    crew.observe(&recorder);
    const ai::agent_id last = crew.add({0});
    crew.tick(shop, 0);
    CHECK(ai::recording(file).is_live({0}));
    crew.remove(last, shop);
    CHECK_FALSE(ai::recording(file).is_live({0}));
}

TEST_CASE("a recording says what the journal said, for random trees of every node type") {
    using namespace ai::sketches;
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        INFO("seed ", seed);
        dice random{seed};
        ai::population crew(sketch_writer().compile(random_sketch(random, 30)));
        stage host(5);
        for (std::uint64_t id = 0; id < host.size(); ++id) {
            crew.add({id});
        }
        double now = 0;
        compare_with_journal(crew, seed % 2 == 0, 30, [&] {
            for (auto& each : host) {
                each.inputs[random.below(input_count)] = static_cast<float>(random.unit());
            }
            crew.tick(host, now += tick_seconds);
            return now;
        });
    }
}

TEST_CASE_FIXTURE(busy_run, "a recording stays within its size, and a reader follows it round") {
    ai::recorder recorder(
        file, {.most_bytes = 40'000, .names = [](ai::entity self) { return "w" + std::to_string(self.id); }});
    ai::recording followed(file);
    CHECK(followed.agents().empty());
    crew.observe(&recorder);
    hire(3);
    const ai::agent_id first = crew.agents().front();
    for (int round = 0; round < 600; ++round) {
        const double now = tick();
        if (round % 23 == 0 || (round > 400 && round < 410)) {
            followed.advance(0.01);
            REQUIRE(followed.clock().now == now);
            for (const char* key : {"jobs", "task", "spot", "tired", "group.alarm", "world.made"}) {
                CHECK(followed.get({0}, *crew.tree().find_key(key)) == crew.get(first, key));
            }
            CHECK(followed.history().known_until() == now);
        }
    }
    CHECK(std::filesystem::file_size(file) <= 40'000);
    const ai::recording whole(file);
    CHECK(whole.damage().empty());
    CHECK(whole.clock().first > 10);
    CHECK(whole.name_of({2}) == "w2");
    CHECK(whole.history().lane({0}).size() > 3);

    const ai::recorder next_run(file);
    followed.advance(0);
    CHECK(followed.agents().empty());
    tick();
}

TEST_CASE("a recording has each population's trees, through reloads, removals and a clock that goes back") {
    const scratch_folder folder;
    const auto known = workshop_catalogue();
    const auto file = folder.path() / "run.vtrace";
    workshop shop;
    {
        ai::recorder recorder(file);
        folder.write("part.json", worker_tree);
        ai::population crew(ai::load_tree(
            folder.write("top.json", R"({"root": {"type": "subtree", "file": "part.json"}})"), known));
        ai::population guests(
            ai::parse_tree(R"({"root": {"type": "wait", "name": "Stay", "seconds": 9}})", known));
        crew.observe(&recorder);
        guests.observe(&recorder);
        crew.add({1});
        const ai::agent_id guest = guests.add({0xFFFF'0000'0000'0001});
        for (int second = 0; second < 6; ++second) {
            shop.hunger[1] = second;
            if (second == 3) {
                crew.reload(ai::parse_tree(R"({"root": {"type": "work", "name": "Toil"}})", known), shop);
                guests.remove(guest, shop);
            }
            crew.tick(shop, second);
            guests.tick(shop, second);
        }
        ai::population later(guests.tree());
        later.observe(&recorder);
        later.add({2});
        later.tick(shop, 0);
        later.tick(shop, 1);
    }
    std::filesystem::remove(folder.path() / "part.json");
    ai::recording recorded(file);
    CHECK(recorded.clock().last == 6);
    CHECK(contains(why(recorded, {2}, "Stay"), "8 s left"));
    CHECK_FALSE(recorded.is_live({0xFFFF'0000'0000'0001}));
    CHECK(why(recorded, {1}, "Toil") == "running");
    recorded.seek(1.5);
    CHECK(contains(why(recorded, {1}, "Meal"), "`hunger` (1) > 5 is false"));
    CHECK(contains(why(recorded, {0xFFFF'0000'0000'0001}, "Stay"), "8 s left"));
    CHECK(recorded.tree_of({2}) == nullptr);
    recorded.step(-1);
    CHECK(contains(why(recorded, {1}, "Meal"), "`hunger` (0)"));
}

TEST_CASE_FIXTURE(busy_run, "values that are older than the tick say so") {
    ai::recorder recorder(file, {.detailed_agents = 0});
    crew.reload(ai::parse_tree(worker_tree, known), shop);
    crew.observe(&recorder);
    hire(10);
    crew.tick(shop, 0);
    shop.hunger[9] = 2;
    crew.tick(shop, 1);
    CHECK(contains(why(ai::recording(file), {9}, "Meal"), "`hunger` (0) > 5 is false (values as of 0 s)"));
    CHECK(why(ai::recording(file), {9}, "Work") == "running");
}

TEST_CASE_FIXTURE(
    busy_run, "a recorder replaces only a recording, and a cut or damaged one opens as far as it is sound") {
    const auto other = folder.write("tree.json", worker_tree);
    CHECK_THROWS_AS(ai::recorder{other}, json::file_error);
    CHECK_THROWS_AS(ai::recording{other}, json::file_error);
    CHECK(read_text(other) == worker_tree);
    {
        ai::recorder recorder(file);
        crew.observe(&recorder);
        hire(3);
        while (tick() < 9) {
        }
    }
    const std::string whole = read_text(file);
    const ai::recording cut(folder.write("cut.vtrace", whole.substr(0, whole.size() / 2)));
    CHECK_FALSE(cut.damage().empty());
    CHECK(cut.clock().last > 2);
    CHECK_FALSE(why(cut, {0}, "Meal").empty());
}

#ifndef _WIN32
TEST_CASE_FIXTURE(busy_run, "a game that is killed leaves every tick that it finished") {
    const pid_t game = fork();
    REQUIRE(game >= 0);
    if (game == 0) {
        ai::recorder recorder(file);
        crew.observe(&recorder);
        hire(3);
        while (tick() < 2) {
        }
        raise(SIGKILL);
    }
    waitpid(game, nullptr, 0);
    const ai::recording recorded(file);
    CHECK(recorded.damage().empty());
    CHECK(recorded.clock().last == 2);
}
#endif
