#pragma once

#include "game/nav/grid.hpp"
#include "game/nav/subgoal_graph.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace vigil::nav {

/// Optimal eight-way paths over the terrain, on which doors and crates count as floor. It holds only
/// reusable memory.
class path_search {
public:
    /// The length of the shortest path, if there is one. `corners` gets its ends and turning points; the
    /// straight line from each to the next stays half a tile from every wall.
    std::optional<double> find(const grid& map, tile from, tile to, std::vector<tile>& corners);

    /// The graph nodes that the last call expanded.
    std::size_t work() const { return work_; }

private:
    struct record {
        std::uint32_t search = 0;
        exact_length length = 0;
        /// No more than is left to go.
        exact_length estimate = 0;
        subgoal_id parent = 0;
        /// The moves of the link from the parent.
        std::uint8_t arrival = 0;
        /// The goal is in direct reach, so the estimate is exact.
        bool is_exit = false;
    };

    void begin_search(const subgoal_graph& graph);
    subgoal_id search(const terrain& land, const subgoal_graph& graph, tile from, tile to);

    std::uint32_t search_ = 0;
    std::size_t work_ = 0;
    std::vector<record> records_;

    std::vector<subgoal_graph::link> links_;
    /// A heap of estimated totals, each above its subgoal's id.
    std::vector<std::uint64_t> open_;
    /// Subgoals whose total equals the least, which need no sorting.
    std::vector<subgoal_id> tied_;
};

} // namespace vigil::nav
