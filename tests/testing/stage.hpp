#pragma once

#include "game/testing/suite.hpp"
#include "tests/support/scratch_folder.hpp"

namespace vigil::tests {

/// Two NPCs stand either side of the player. They rest for a second and then take turns of a second at one
/// bench, west first. The player waits a second, throws a stone and walks to G.
class stage {
public:
    static constexpr std::string_view worker_tree = R"({
      "blackboard": {"shifts": 0, "afraid": false},
      "semaphores": {"bench": {"scope": "group"}},
      "root": {"type": "reactive_selector", "children": [
        {"type": "conditional", "name": "Flee", "when": "afraid", "child": {"type": "idle"}},
        {"type": "sequence", "children": [
          {"type": "parallel", "succeed_on": "any", "children": [
            {"type": "random_selector", "name": "Dawdle", "children": [
              {"type": "idle", "name": "Heads"}, {"type": "idle", "name": "Tails"}]},
            {"type": "wait", "name": "Rest", "seconds": 1}]},
          {"type": "semaphore", "resource": "bench", "wait": true, "child":
            {"type": "sequence", "name": "Work", "children": [
              {"type": "log", "message": "at work"},
              {"type": "wait", "name": "Toil", "seconds": 1},
              {"type": "set", "key": "shifts", "value": "shifts + 1"}]}},
          {"type": "wait", "seconds": 0.5}]}]}})";

    explicit stage(std::string_view tree = worker_tree) {
        folder.write("worker.json", tree);
        folder.write("shop.json", R"({
          "map": ["#############",
                  "#.....G.....#",
                  "#...........#",
                  "#.W...P...E.#",
                  "#...........#",
                  "#...........#",
                  "#############"],
          "player": {"at": "P", "script": [{"wait": 1}, {"throw": [6, 5]}, {"walk": "G"}]},
          "npcs": [{"name": "west", "at": "W", "facing": 180, "squad": "shop", "tree": "worker.json"},
                   {"name": "east", "at": "E", "facing": 0, "squad": "shop", "tree": "worker.json"}]})");
    }

    /// `fields` are further fields of the scenario, each followed by a comma.
    std::filesystem::path write(const std::string& expectations, const std::string& fields = "",
                                const std::string& name = "stage") const {
        return folder.write(name + ".scenario.json", R"({"level": "shop.json", "seconds": 6, )" + fields +
                                                         R"("expect": [)" + expectations + "]}");
    }

    testing::test_result run(const std::string& expectations, const std::string& fields = "") const {
        return testing::run_suite(std::vector{write(expectations, fields)}).tests.front();
    }

    scratch_folder folder;
};

/// Empty if nothing failed.
inline std::string first_finding(const testing::test_result& result) {
    return result.failures.empty() ? "" : result.failures.front().found;
}

} // namespace vigil::tests
