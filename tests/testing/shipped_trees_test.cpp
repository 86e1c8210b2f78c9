#include "game/level/shipped.hpp"
#include "game/npc/tree_set.hpp"
#include "game/testing/find_tests.hpp"
#include "game/testing/suite.hpp"
#include "tests/support/program.hpp"

#include <vigil/json/write.hpp>

#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <algorithm>

using namespace vigil;
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> shipped_trees() {
    std::vector<fs::path> trees;
    for (const auto& entry : fs::recursive_directory_iterator(level::shipped_folder("assets") / "trees")) {
        if (entry.path().extension() == ".json") {
            trees.push_back(entry.path());
        }
    }
    std::sort(trees.begin(), trees.end());
    return trees;
}

struct scenario_run {
    fs::path file;
    testing::suite_result result;
    std::map<fs::path, ai::covered_file> files = result.covered.files();

    bool entered(const fs::path& tree, const std::vector<std::uint32_t>& steps) const {
        const auto found = files.find(tree);
        return found != files.end() && found->second.nodes.at(steps).entries > 0;
    }

    /// Stands for the time that it takes.
    std::uint64_t nodes_entered() const {
        std::uint64_t total = 0;
        for (const auto& [tree, covered] : files) {
            for (const auto& [steps, node] : covered.nodes) {
                total += node.entries;
            }
        }
        return total;
    }
};

/// Every shipped scenario, run alone. The cheapest are first, so that a deleted branch is soon caught.
const std::vector<scenario_run>& shipped_runs() {
    static const auto runs = [] {
        std::vector<scenario_run> all;
        for (const auto& file :
             testing::find_tests(std::vector{tests::source_folder() / "tests/scenarios"}).files) {
            all.push_back({file, testing::run_suite(std::vector{file}, {.count_coverage = true})});
        }
        std::stable_sort(all.begin(), all.end(), [](const scenario_run& a, const scenario_run& b) {
            return a.nodes_entered() < b.nodes_entered();
        });
        return all;
    }();
    return runs;
}

/// A node's positions among children, from the root down.
using node_steps = std::vector<std::uint32_t>;

json::value& node_at(json::value& document, std::span<const std::uint32_t> steps) {
    json::value* node = &document.edit("root");
    for (const std::uint32_t step : steps) {
        node = node->find("child") != nullptr ? &node->edit("child")
                                              : &node->edit("children").edit_items()[step];
    }
    return *node;
}

/// Whether a branch has a name: its own, one below its decorators, or that of the subtree that it stands for.
bool is_named(const json::value& node, const fs::path& tree) {
    if (node.find("name") != nullptr) {
        return true;
    }
    if (const json::value* file = node.find("file")) {
        const fs::path subtree = tree.parent_path() / file->string();
        return is_named(json::parse_or_throw(json::disk().read(subtree))["root"], subtree);
    }
    return node.find("child") != nullptr && is_named(node["child"], tree);
}

/// Every child of the topmost composite, and every named child of the others.
void find_behaviours(const json::value& node, const fs::path& tree, node_steps steps, bool topmost,
                     std::vector<node_steps>& found) {
    steps.push_back(0);
    if (const json::value* child = node.find("child")) {
        find_behaviours(*child, tree, steps, topmost, found);
    } else if (const json::value* children = node.find("children")) {
        for (const json::value& branch : children->items()) {
            // Transitions name a state, so a tree does not load without it.
            if ((topmost || is_named(branch, tree)) && node["type"].string() != "state_machine") {
                found.push_back(steps);
            }
            find_behaviours(branch, tree, steps, false, found);
            ++steps.back();
        }
    }
}

/// The deleted branch is kept where it can never run. Its names then stay known, so a scenario has to fail
/// by what the NPCs do, and not by refusing to load.
json::value without_branch(json::value document, const node_steps& steps) {
    json::value& parent = node_at(document, std::span{steps}.first(steps.size() - 1));
    auto& children = parent.edit("children").edit_items();
    json::value branch = children[steps.back()];
    children.erase(children.begin() + steps.back());
    for (const auto& parameter : npc::known_nodes().find(parent["type"].string())->child_parameters) {
        branch.erase(parameter.name);
    }
    const json::value dead = json::object{{"type", "conditional"}, {"when", false}, {"child", branch}};
    document.set("root",
                 json::object{{"type", "selector"}, {"children", json::array{dead, document["root"]}}});
    return document;
}

bool a_scenario_fails(const fs::path& tree, const json::value& mutant,
                      const std::vector<std::uint32_t>& steps) {
    return std::any_of(shipped_runs().begin(), shipped_runs().end(), [&](const scenario_run& run) {
        if (!run.result.tests.front().passed() || !run.entered(tree, steps)) {
            return false;
        }
        json::memory_files files(json::disk());
        files.put(tree, json::to_compact(mutant));
        const auto result = testing::run_suite(std::vector{run.file}, {.files = &files}).tests.front();
        REQUIRE(result.input_errors == "");
        return !result.failures.empty();
    });
}

} // namespace

TEST_CASE("the shipped scenarios enter at least 95% of the nodes of every shipped tree") {
    for (const auto& tree : shipped_trees()) {
        std::map<std::vector<std::uint32_t>, bool> entered;
        for (const auto& run : shipped_runs()) {
            if (const auto found = run.files.find(tree); found != run.files.end()) {
                for (const auto& [steps, node] : found->second.nodes) {
                    entered[steps] |= node.entries > 0;
                }
            }
        }
        const auto count =
            std::count_if(entered.begin(), entered.end(), [](const auto& each) { return each.second; });
        INFO(tree.string());
        CHECK(100.0 * static_cast<double>(count) / static_cast<double>(entered.size()) >= 95);
    }
}

TEST_CASE("deleting any top-level or named branch of a shipped tree makes a scenario fail") {
    for (const auto& tree : shipped_trees()) {
        const auto document = json::parse_or_throw(json::disk().read(tree));
        std::vector<node_steps> behaviours;
        find_behaviours(document["root"], tree, {}, true, behaviours);
        for (const node_steps& steps : behaviours) {
            INFO(fmt::format("{} without the branch at {}", tree.string(), fmt::join(steps, ".")));
            CHECK(a_scenario_fails(tree, without_branch(document, steps), steps));
        }
    }
}
