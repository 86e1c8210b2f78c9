#pragma once

#include <vigil/ai/observer.hpp>
#include <vigil/ai/tree.hpp>

#include <filesystem>
#include <map>
#include <span>

namespace vigil::ai {

struct node_counts {
    std::uint64_t entries = 0;
    /// For a node that tests a condition.
    std::uint64_t times_true = 0;
    std::uint64_t times_false = 0;

    node_counts& operator+=(const node_counts& more);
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

/// Counts which nodes are entered, and which ways conditions go:
///
///     ai::coverage covered;
///     crew.observe(&covered);
///     ...
///     std::cout << covered.text();
///     CHECK(covered.percent() >= 90);
///
/// Give each thread its own, and add them up. A file that was edited on the way is reported as it was last,
/// and its unchanged nodes keep their counts.
class coverage final : public observer {
public:
    /// Adds another run.
    void add(const coverage& other);
    /// Adds counts for each of a tree's nodes. With none, it makes a tree count though nobody may run it.
    void add(const tree& behaviour, std::span<const node_counts> counts = {});

    /// By canonical path. Trees that came from no file are `tree 1`, `tree 2` and so on.
    std::map<std::filesystem::path, covered_file> files() const;
    /// The share of all nodes that were entered, from 0 to 100; 0 if nothing ran.
    double percent() const;
    /// Those in which less than that percentage of the nodes were entered.
    std::vector<std::filesystem::path> files_below(double least) const;
    /// For a terminal: each file's figures, the nodes never entered, and the conditions that went one way.
    std::string text() const;
    /// An HTML page that needs no other file, with every tree drawn.
    std::string page() const;

    attention watches(entity) const override { return attention::events; }
    void entered(const node_event& event) override;
    void ticked(const node_event& event, status result, const reason& why) override;

private:
    struct counted_tree {
        ai::tree tree;
        std::vector<node_counts> nodes;
    };

    std::vector<node_counts>& counts_of(const tree& behaviour);

    /// In the order in which they were met.
    std::vector<counted_tree> trees_;
    std::map<const detail::program*, std::size_t> places_;
};

} // namespace vigil::ai
