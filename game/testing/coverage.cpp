#include "game/testing/coverage.hpp"

#include "game/testing/wording.hpp"

#include <vigil/ai/population.hpp>
#include <vigil/json/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace vigil::testing {
namespace {

bool is_conditional(const ai::node_info& node) {
    return node.type->kind == ai::node_kind::decorator && node.type->name == "conditional";
}

bool is_condition(const ai::node_info& node) {
    return is_conditional(node) || (node.type->kind == ai::node_kind::condition && node.type->name != "log");
}

template <class Test>
std::size_t count_nodes(const covered_file& file, Test test) {
    return static_cast<std::size_t>(std::count_if(file.nodes.begin(), file.nodes.end(),
                                                  [&](const auto& each) { return test(each.second); }));
}

std::string node_text(const covered_node& node) {
    std::string text =
        node.name.empty() ? node.type : fmt::format("{} {}", node.type, json::quote(node.name));
    return fmt::format("{}{}{} at {}", text, node.summary.empty() ? "" : ": ", node.summary, node.place);
}

std::string gaps_text(const covered_file& file) {
    std::string text;
    for (auto each = file.nodes.begin(); each != file.nodes.end();) {
        const auto& [steps, node] = *each++;
        if (node.is_one_sided()) {
            text += fmt::format("        {:<14}{}\n", node.times_true == 0 ? "never true" : "never false",
                                node_text(node));
        } else if (node.entries == 0) {
            std::size_t below = 0;
            for (; each != file.nodes.end() && each->first.size() > steps.size(); ++each) {
                ++below;
            }
            text += fmt::format("        never entered {}{}\n", node_text(node),
                                below == 0 ? "" : fmt::format(", and {} below it", below));
        }
    }
    return text;
}

} // namespace

std::vector<node_counts>& coverage_counter::counts_of(const ai::tree& tree) {
    for (auto& each : trees_) {
        if (each.tree == tree) {
            return each.nodes;
        }
    }
    trees_.push_back({tree, std::vector<node_counts>(tree.nodes().size())});
    return trees_.back().nodes;
}

void coverage_counter::entered(const ai::node_event& event) {
    ++counts_of(event.agents.tree())[event.node].entries;
}

void coverage_counter::ticked(const ai::node_event& event, ai::status result, const ai::reason& why) {
    const ai::tree& tree = event.agents.tree();
    const bool is_false = tree[event.node].children.empty() ? result == ai::status::failure
                                                            : why.cause == ai::cause::condition_false;
    auto& counts = counts_of(tree)[event.node];
    ++(is_false ? counts.times_false : counts.times_true);
}

std::size_t covered_file::entered() const {
    return count_nodes(*this, [](const covered_node& node) { return node.entries > 0; });
}

std::size_t covered_file::conditions() const {
    return count_nodes(*this, [](const covered_node& node) { return node.is_condition; });
}

std::size_t covered_file::two_sided_conditions() const {
    return count_nodes(*this, [](const covered_node& node) {
        return node.is_condition && node.entries > 0 && !node.is_one_sided();
    });
}

void coverage::add(const coverage_counter& run) {
    std::map<std::string_view, covered_file*> by_written_path;
    for (const auto& [tree, counts] : run.trees()) {
        for (ai::node_id index = 0; index < counts.size(); ++index) {
            const auto& info = tree[index];
            auto& file = by_written_path[info.origin.file];
            if (file == nullptr) {
                file =
                    &files_[std::filesystem::weakly_canonical(std::filesystem::absolute(info.origin.file))];
            }
            const auto [found, is_new] = file->nodes.try_emplace(info.steps);
            auto& node = found->second;
            if (is_new) {
                node = {{}, info.name, info.type->name, info.summary, info.origin.place, is_condition(info)};
            }
            node.entries += counts[index].entries;
            node.times_true += counts[index].times_true;
            node.times_false += counts[index].times_false;
        }
    }
}

std::string coverage_text(const coverage& covered) {
    std::string text = "Coverage\n";
    for (const auto& [path, file] : covered.files()) {
        text += fmt::format("  {:>4}  {}: entered {} of {}", percentage(file.entered(), file.nodes.size()),
                            shown_path(path), file.entered(), counted(file.nodes.size(), "node"));
        if (file.conditions() > 0) {
            text += fmt::format("; {} of {} went both ways", file.two_sided_conditions(),
                                counted(file.conditions(), "condition"));
        }
        text += '\n' + gaps_text(file);
    }
    return text;
}

} // namespace vigil::testing
