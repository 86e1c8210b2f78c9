#pragma once

#include "game/nav/terrain.hpp"

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

namespace vigil::nav {

/// Walking distances to one tile, for everyone who heads there. It grows outwards in counted slices, and
/// is a function of the terrain, the target and `size()` alone.
class distance_field {
public:
    /// Starts again from a walkable tile. The terrain must outlive the field.
    void restart(const terrain& land, tile target);

    /// Grows until it covers `tiles` tiles, or all that can reach the target.
    void grow_to(std::size_t tiles);

    tile target() const { return target_; }
    std::size_t size() const { return size_; }
    bool complete() const { return frontier_[0].empty() && frontier_[1].empty(); }

    /// The optimal length to the target, from a tile that the field covers.
    std::optional<float> distance_from(tile at) const;

    /// The tiles of an optimal way from a covered tile, that one included, for at most `limit` steps.
    void descend(tile from, std::size_t limit, std::vector<tile>& path) const;

private:
    struct entry {
        cell at;
        exact_length length;
    };

    const terrain* land_ = nullptr;
    tile target_;
    std::size_t size_ = 0;
    /// Lengths up to this one are final.
    exact_length radius_ = 0;
    std::vector<exact_length> lengths_;
    /// One queue for each length of step keeps both in order, with no heap.
    std::array<std::deque<entry>, 2> frontier_;
};

} // namespace vigil::nav
