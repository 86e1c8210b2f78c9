#include <vigil/ai/coverage.hpp>

#include <vigil/text.hpp>

#include <vigil/ai/population.hpp>
#include <vigil/json/names.hpp>

#include <algorithm>
#include <tuple>

namespace vigil::ai {
namespace {

constexpr const char* name_of_parsed_trees = "tree";

template <class Test>
std::size_t count_nodes(const covered_file& file, Test test) {
    return static_cast<std::size_t>(std::count_if(file.nodes.begin(), file.nodes.end(),
                                                  [&](const auto& each) { return test(each.second); }));
}

std::string node_text(const covered_node& node) {
    return printable(node.type + (node.name.empty() ? "" : ' ' + json::quote(node.name)) +
                     (node.summary.empty() ? "" : ": ") + node.summary + " at " + node.place);
}

std::string gaps_text(const covered_file& file) {
    std::string text;
    for (auto each = file.nodes.begin(); each != file.nodes.end();) {
        const auto& [steps, node] = *each++;
        if (node.is_one_sided()) {
            text += (node.times_true == 0 ? "        never true    " : "        never false   ") +
                    node_text(node) + '\n';
        } else if (node.entries == 0) {
            std::size_t below = 0;
            for (; each != file.nodes.end() && each->first.size() > steps.size(); ++each) {
                ++below;
            }
            text += "        never entered " + node_text(node) +
                    (below == 0 ? "" : ", and " + std::to_string(below) + " below it") + '\n';
        }
    }
    return text;
}

/// Gives `later` the counts of the nodes that it has in common with an earlier version of its file. Nodes
/// that are written alike are paired in order.
void carry_counts(const covered_file& earlier, covered_file& later) {
    const auto likeness = [](const covered_node& node) {
        return std::tie(node.type, node.name, node.summary);
    };
    std::multimap<decltype(likeness(covered_node{})), const covered_node*> unpaired;
    for (const auto& [steps, node] : earlier.nodes) {
        unpaired.emplace(likeness(node), &node);
    }
    for (auto& [steps, node] : later.nodes) {
        const auto found = unpaired.lower_bound(likeness(node));
        if (found != unpaired.end() && found->first == likeness(node)) {
            node += *found->second;
            unpaired.erase(found);
        }
    }
}

} // namespace

node_counts& node_counts::operator+=(const node_counts& more) {
    entries += more.entries;
    times_true += more.times_true;
    times_false += more.times_false;
    return *this;
}

std::vector<node_counts>& coverage::counts_of(const tree& behaviour) {
    const auto [place, is_new] = places_.try_emplace(&behaviour.compiled(), trees_.size());
    if (is_new) {
        trees_.push_back({behaviour, std::vector<node_counts>(behaviour.nodes().size())});
    }
    return trees_[place->second].nodes;
}

void coverage::entered(const node_event& event) {
    ++counts_of(event.agents.tree())[event.node].entries;
}

void coverage::ticked(const node_event& event, status result, const reason& why) {
    const tree& behaviour = event.agents.tree();
    const bool is_false = behaviour[event.node].children.empty() ? result == status::failure
                                                                 : why.cause == cause::condition_false;
    node_counts& counts = counts_of(behaviour)[event.node];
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

void coverage::add(const coverage& other) {
    for (const auto& [behaviour, counts] : other.trees_) {
        add(behaviour, counts);
    }
}

void coverage::add(const tree& behaviour, std::span<const node_counts> counts) {
    std::vector<node_counts>& sums = counts_of(behaviour);
    for (std::size_t node = 0; node < std::min(counts.size(), sums.size()); ++node) {
        sums[node] += counts[node];
    }
}

std::map<std::filesystem::path, covered_file> coverage::files() const {
    std::map<std::filesystem::path, covered_file> all;
    std::map<std::uint64_t, std::size_t> fileless;
    for (const auto& [behaviour, counts] : trees_) {
        std::map<std::string_view, covered_file> parts;
        for (node_id index = 0; index < counts.size(); ++index) {
            const node_info& info = behaviour[index];
            const auto [found, is_new] = parts[info.origin.file].nodes.try_emplace(info.steps);
            if (is_new) {
                found->second = {{},           info.name,         info.type->name,
                                 info.summary, info.origin.place, info.type->traits.tests};
            }
            found->second += counts[index];
        }
        for (auto& [written, part] : parts) {
            std::filesystem::path file(written);
            if (file.empty() || file == name_of_parsed_trees) {
                file = "tree " +
                       std::to_string(
                           fileless.try_emplace(behaviour.fingerprint(), fileless.size() + 1).first->second);
            } else {
                std::error_code unreadable;
                const auto real =
                    std::filesystem::weakly_canonical(std::filesystem::absolute(file), unreadable);
                file = unreadable ? file : real;
            }
            carry_counts(all[file], part);
            all[file] = std::move(part);
        }
    }
    return all;
}

double coverage::percent() const {
    std::size_t reached = 0;
    std::size_t total = 0;
    for (const auto& [path, file] : files()) {
        reached += file.entered();
        total += file.nodes.size();
    }
    return 100 * static_cast<double>(reached) / static_cast<double>(std::max<std::size_t>(total, 1));
}

std::vector<std::filesystem::path> coverage::files_below(double least) const {
    std::vector<std::filesystem::path> lacking;
    for (const auto& [path, file] : files()) {
        if (100 * static_cast<double>(file.entered()) < least * static_cast<double>(file.nodes.size())) {
            lacking.push_back(path);
        }
    }
    return lacking;
}

std::string coverage::text() const {
    std::string lines = "Coverage\n";
    for (const auto& [path, file] : files()) {
        const std::string share = percentage(file.entered(), file.nodes.size());
        lines += std::string(6 - share.size(), ' ') + share + "  " + shown_path(path) + ": entered " +
                 std::to_string(file.entered()) + " of " + counted(file.nodes.size(), "node");
        if (file.conditions() > 0) {
            lines += "; " + std::to_string(file.two_sided_conditions()) + " of " +
                     counted(file.conditions(), "condition") + " went both ways";
        }
        lines += '\n' + gaps_text(file);
    }
    return lines;
}

} // namespace vigil::ai
