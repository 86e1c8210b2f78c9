#pragma once

#include "game/nav/terrain.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace vigil::nav {

using subgoal_id = std::uint32_t;

/// The tiles at the outer corners of walls, each linked to those that it reaches by open ground alone. A
/// shortest path needs to turn nowhere else (Uras, Koenig and Hernandez, ICAPS 2013). Distances to a few
/// far-flung landmarks give a search over it a close estimate (Goldberg and Harrelson, SODA 2005).
class subgoal_graph {
public:
    struct link {
        subgoal_id to = 0;
        exact_length length : 24 = 0;
        /// A bit for each of `steps` that it is made of. They can be taken in any order.
        std::uint32_t moves : 8 = 0;
    };

    /// Each region has landmarks of its own, so only lengths within one region compare. They are floats,
    /// which every processor compares several at a time, and stop at the largest that is still exact.
    struct alignas(64) landmark_lengths {
        static constexpr float longest = 1 << 24;
        std::array<float, 16> to{};
    };

    static constexpr subgoal_id none = ~subgoal_id{0};

    explicit subgoal_graph(const terrain& land);

    std::size_t size() const { return nodes_.size(); }
    tile tile_of(subgoal_id subgoal) const { return {nodes_[subgoal].x, nodes_[subgoal].y}; }
    /// The terrain's `moves_from` its tile.
    unsigned moves_from(subgoal_id subgoal) const { return nodes_[subgoal].moves; }
    subgoal_id subgoal_at(cell at) const { return ids_[at]; }
    const landmark_lengths& landmarks_of(subgoal_id subgoal) const { return landmarks_[subgoal]; }

    std::span<const link> links_of(subgoal_id subgoal) const {
        return {links_.data() + nodes_[subgoal].first_link, nodes_[subgoal].link_count};
    }

    /// Appends the links that any walkable tile has.
    void link_up(const terrain& land, tile from, std::vector<link>& links) const;

private:
    struct node {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
        std::uint32_t first_link = 0;
        std::uint16_t link_count = 0;
        std::uint8_t moves = 0;
    };

    /// What lies one way from a cell.
    struct run {
        static constexpr unsigned longest_leap = 15;

        /// The steps that can be taken in a straight line before a wall or a subgoal.
        std::uint16_t free : 11;
        std::uint16_t meets_subgoal : 1;
        /// The steps along the next diagonal clockwise that pass no subgoal, nor any run from it that meets
        /// one. It is 0 when there is nothing more to find that way.
        std::uint16_t leap : 4;
    };

    void place_subgoals(const terrain& land);
    void measure_runs(const terrain& land);
    void measure_leaps(const terrain& land);
    void place_landmarks(const terrain& land);

    std::vector<node> nodes_;
    std::vector<subgoal_id> ids_;
    std::vector<std::array<run, 4>> runs_;
    std::vector<link> links_;
    std::vector<landmark_lengths> landmarks_;
};

} // namespace vigil::nav
