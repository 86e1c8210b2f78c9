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

    /// Each region has landmarks of its own, so only lengths within one region compare.
    struct alignas(64) landmark_lengths {
        std::array<std::int32_t, 16> to{};
    };

    static constexpr subgoal_id none = ~subgoal_id{0};

    explicit subgoal_graph(const terrain& land);

    std::size_t size() const { return tiles_.size(); }
    tile tile_of(subgoal_id subgoal) const { return tiles_[subgoal]; }
    subgoal_id subgoal_at(cell at) const { return ids_[at]; }
    const landmark_lengths& landmarks_of(subgoal_id subgoal) const { return landmarks_[subgoal]; }

    std::span<const link> links_of(subgoal_id subgoal) const {
        return {links_.data() + first_links_[subgoal], links_.data() + first_links_[subgoal + 1]};
    }

    /// Appends the links that any walkable tile has.
    void link_up(const terrain& land, tile from, std::vector<link>& links) const;

private:
    /// The steps that can be taken in a straight line before a wall or a subgoal.
    struct run {
        std::uint16_t free : 15;
        std::uint16_t meets_subgoal : 1;
    };

    void place_subgoals(const terrain& land);
    void measure_runs(const terrain& land);
    void place_landmarks(const terrain& land);

    std::vector<tile> tiles_;
    std::vector<subgoal_id> ids_;
    std::vector<std::array<run, 4>> runs_;
    std::vector<std::uint32_t> first_links_;
    std::vector<link> links_;
    std::vector<landmark_lengths> landmarks_;
};

} // namespace vigil::nav
