#pragma once

#include <vigil/ai/observer.hpp>
#include <vigil/ai/tree.hpp>

#include <filesystem>
#include <map>

namespace vigil::testing {

struct node_counts {
    std::uint64_t entries = 0;
    /// For a condition or a `conditional`.
    std::uint64_t times_true = 0;
    std::uint64_t times_false = 0;
};

/// Counts what one run does in each tree.
class coverage_counter final : public ai::observer {
public:
    struct counted_tree {
        ai::tree tree;
        std::vector<node_counts> nodes;
    };

    const std::vector<counted_tree>& trees() const { return trees_; }

    ai::attention watches(ai::entity) const override { return ai::attention::events; }
    void entered(const ai::node_event& event) override;
    void ticked(const ai::node_event& event, ai::status result, const ai::reason& why) override;

private:
    std::vector<node_counts>& counts_of(const ai::tree& tree);

    std::vector<counted_tree> trees_;
};

struct covered_node : node_counts {
    std::string name;
    std::string type;
    std::string summary;
    /// Such as `root.children[2].child`.
    std::string place;
    bool is_condition = false;

    bool is_one_sided() const { return is_condition && entries > 0 && (times_true == 0 || times_false == 0); }
};

/// One tree file, over all its uses as a tree and as a subtree.
struct covered_file {
    /// By their positions among children from the root down, and so in file order.
    std::map<std::vector<std::uint32_t>, covered_node> nodes;

    std::size_t entered() const;
    std::size_t conditions() const;
    std::size_t two_sided_conditions() const;
};

/// The sum of any number of runs, the same in any order.
class coverage {
public:
    void add(const coverage_counter& run);
    /// By canonical path.
    const std::map<std::filesystem::path, covered_file>& files() const { return files_; }

private:
    std::map<std::filesystem::path, covered_file> files_;
};

/// For a terminal: each file's figures, the nodes never entered, and the conditions that went one way.
std::string coverage_text(const coverage& covered);

/// A page that needs no other file, with every tree drawn.
std::string coverage_page(const coverage& covered);

} // namespace vigil::testing
