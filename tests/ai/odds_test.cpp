#include "tests/ai/rig.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::ai::testing {
namespace {

constexpr std::uint32_t samples = 20'000;

/// How many agents had each line of events on their first tick.
std::map<std::string, int> first_ticks(std::string_view text) {
    rig run(text, samples);
    std::map<std::string, int> counts;
    run.agents.tick(run.host, 0);
    for (std::uint32_t id = 0; id < samples; ++id) {
        ++counts[run.host.take(id)];
    }
    return counts;
}

/// Within four standard deviations.
void check_odds(int count, double probability, double trials = samples) {
    CAPTURE(count);
    CAPTURE(probability);
    CHECK(std::abs(count - trials * probability) <= 4 * std::sqrt(trials * probability * (1 - probability)));
}

TEST_CASE("a random sequence draws its whole order by weight, without replacement") {
    std::map<std::string, int> counts = first_ticks(R"json({"blackboard": {"two": 2}, "root":
        {"type": "random_sequence", "children": [
            {"type": "log", "message": "1"}, {"type": "log", "message": "2", "weight": "two"},
            {"type": "log", "message": "never", "weight": "two - 2"}, {"type": "log", "message": "5", "weight": 5}]}})json");
    CHECK(counts.size() == 6);
    std::string order = "125";
    do {
        const double first = order[0] - '0';
        const double second = order[1] - '0';
        check_odds(counts[{order[0], ' ', order[1], ' ', order[2]}], first / 8 * second / (8 - first));
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("a random selector with no weights picks evenly") {
    std::map<std::string, int> counts = first_ticks(
        R"({"root": {"type": "random_selector", "children": [{"type": "A"}, {"type": "B"}, {"type": "C"}]}})");
    for (const char* line : {"+A A=R", "+B B=R", "+C C=R"}) {
        check_odds(counts[line], 1.0 / 3);
    }
}

TEST_CASE("a random selector shares a failing child's weight among the others") {
    std::map<std::string, int> counts = first_ticks(R"({"root": {"type": "random_selector", "children": [
        {"type": "condition", "when": "distance < 1", "weight": 6}, {"type": "A", "weight": 3}, {"type": "B"}]}})");
    check_odds(counts["+A A=R"], 0.75);
    check_odds(counts["+B B=R"], 0.25);
}

TEST_CASE("chance rolls once for each retry_after, however often it is probed") {
    constexpr std::uint32_t count = 4000;
    rig run(R"({"root": {"type": "reactive_selector", "children": [
        {"type": "chance", "probability": 0.3, "child": {"type": "idle"}}, {"type": "idle"}]}})",
            count);
    for (int tick = 0; tick < 25; ++tick) {
        run.tick();
        const auto lucky = std::count_if(run.ids.begin(), run.ids.end(),
                                         [&](agent_id each) { return run.agents.is_running(each, 1); });
        const int rolls = tick / 10 + 1;
        check_odds(static_cast<int>(lucky), 1 - std::pow(0.7, rolls), count);
    }
}

constexpr std::string_view softmax_tree =
    R"({"root": {"type": "utility_selector", "temperature": 0.25, "children": [
    {"type": "A", "score": 0.9}, {"type": "B", "score": 0.6}, {"type": "C", "score": 0.2},
    {"type": "D", "score": "distance - 10"}]}})";

TEST_CASE("a utility selector with a temperature chooses by softmax among the candidates") {
    std::map<std::string, int> counts = first_ticks(softmax_tree);
    CHECK(counts.size() == 3);
    const double sum = std::exp(0.9 / 0.25) + std::exp(0.6 / 0.25) + std::exp(0.2 / 0.25);
    check_odds(counts["+A A=R"], std::exp(0.9 / 0.25) / sum);
    check_odds(counts["+B B=R"], std::exp(0.6 / 0.25) / sum);
    check_odds(counts["+C C=R"], std::exp(0.2 / 0.25) / sum);
}

TEST_CASE("a softmax choice stands while the scores do") {
    rig run(softmax_tree, 200);
    run.tick();
    for (int tick = 0; tick < 20; ++tick) {
        run.tick();
        for (const auto& [id, line] : run.host.events) {
            REQUIRE_FALSE(mentions(line, "!"));
        }
    }
}

TEST_CASE("random(a, b) is even between its ends") {
    std::map<std::string, int> counts = first_ticks(
        R"json({"root": {"type": "conditional", "when": "random(2, 6) < 3", "child": {"type": "A"}}})json");
    check_odds(counts["+A A=R"], 0.25);
}

TEST_CASE("an agent's draws depend on the seed and its entity, and not on the other agents") {
    const tree drawing = tree_of(
        R"json({"blackboard": {"drawn": 0}, "root": {"type": "set", "key": "drawn", "value": "random(0, 1)"}})json");
    const auto drawn_by = [&](entity self, std::uint64_t seed, std::uint32_t others) {
        notebook host;
        population agents(drawing, seed);
        for (std::uint32_t id = 0; id < others; ++id) {
            agents.add({100 + id});
        }
        const agent_id agent = agents.add(self);
        agents.tick(host, 0);
        return std::get<double>(agents.get(agent, "drawn"));
    };
    CHECK(drawn_by({7}, 1, 0) == drawn_by({7}, 1, 70));
    CHECK(drawn_by({7}, 1, 0) != drawn_by({7}, 2, 0));
    CHECK(drawn_by({7}, 1, 0) != drawn_by({8}, 1, 0));
}

} // namespace
} // namespace vigil::ai::testing
