#include "core/hash.hpp"
#include "saves/outline.hpp"

#include <algorithm>
#include <numeric>

namespace vigil::ai::detail {
namespace {

/// One of the two trees, with several ways to say that nodes are alike.
struct matched_side {
    const outline& shape;
    std::vector<node_id> partner;
    std::vector<node_id> everyone;
    std::vector<std::uint64_t> by_type;
    std::vector<std::uint64_t> by_name;
    std::vector<std::uint64_t> by_parameters;
    std::vector<std::uint64_t> by_branch;

    explicit matched_side(const outline& whole)
        : shape(whole), partner(shape.nodes.size(), no_node), everyone(shape.nodes.size()) {
        std::iota(everyone.begin(), everyone.end(), 0);
        for (const outline::node& each : shape.nodes) {
            by_type.push_back(scramble(shape.types[each.type].name));
            const std::uint64_t named = combine(by_type.back(), each.name);
            by_name.push_back(each.name == 0 ? 0 : named);
            by_parameters.push_back(combine(named, each.parameters));
        }
        by_branch = by_parameters;
        for (std::size_t id = shape.nodes.size(); id-- > 0;) {
            for (const node_id child : shape.nodes[id].children) {
                by_branch[id] = combine(by_branch[id], by_branch[child]);
            }
        }
    }
};

using likeness = std::vector<std::uint64_t> matched_side::*;

/// Goes from the surest signs that two nodes are the same to the weakest.
class node_matcher {
public:
    node_matcher(const outline& before, const outline& after) : old_(before), new_(after) {
        pair_up(old_.everyone, new_.everyone, &matched_side::by_name, true);
        if (old_.by_branch[0] == new_.by_branch[0]) {
            link(0, 0);
        }
        descend({&matched_side::by_branch});
        pair_up(old_.everyone, new_.everyone, &matched_side::by_branch, true);
        ascend();
        link(0, 0);
        descend({&matched_side::by_branch, &matched_side::by_parameters, &matched_side::by_type});
        pair_up(old_.everyone, new_.everyone, &matched_side::by_parameters, true);
        descend({&matched_side::by_branch, &matched_side::by_parameters, &matched_side::by_type});
    }

    std::vector<node_id> result() && { return std::move(old_.partner); }

private:
    void link(node_id before, node_id after) {
        if (old_.partner[before] == no_node && new_.partner[after] == no_node &&
            old_.by_type[before] == new_.by_type[after]) {
            old_.partner[before] = after;
            new_.partner[after] = before;
        }
    }

    /// Links the unmatched nodes that are alike, in order; if `only_unique`, not where there is a choice.
    void pair_up(const std::vector<node_id>& before, const std::vector<node_id>& after, likeness sign,
                 bool only_unique) {
        std::map<std::uint64_t, std::array<std::vector<node_id>, 2>> alike;
        const auto sort_in = [&](const matched_side& side, const std::vector<node_id>& nodes,
                                 std::size_t half) {
            for (const node_id id : nodes) {
                if (side.partner[id] == no_node && (side.*sign)[id] != 0) {
                    alike[(side.*sign)[id]][half].push_back(id);
                }
            }
        };
        sort_in(old_, before, 0);
        sort_in(new_, after, 1);
        for (const auto& [value, halves] : alike) {
            const auto& [olds, news] = halves;
            if (!only_unique || (olds.size() == 1 && news.size() == 1)) {
                for (std::size_t index = 0; index < std::min(olds.size(), news.size()); ++index) {
                    link(olds[index], news[index]);
                }
            }
        }
    }

    /// Matches the children of matched nodes.
    void descend(std::initializer_list<likeness> signs) {
        for (const node_id id : old_.everyone) {
            if (old_.partner[id] != no_node) {
                for (const likeness sign : signs) {
                    pair_up(old_.shape.nodes[id].children, new_.shape.nodes[old_.partner[id]].children, sign,
                            false);
                }
            }
        }
    }

    /// Matches the parents of matched nodes.
    void ascend() {
        for (std::size_t id = old_.everyone.size(); id-- > 1;) {
            if (const node_id partner = old_.partner[id]; partner != no_node && partner != 0) {
                link(old_.shape.nodes[id].parent, new_.shape.nodes[partner].parent);
            }
        }
    }

    matched_side old_;
    matched_side new_;
};

} // namespace

std::vector<node_id> match_nodes(const outline& before, const outline& after) {
    return node_matcher(before, after).result();
}

} // namespace vigil::ai::detail
