#pragma once

#include "game/nav/locks.hpp"
#include "game/nav/terrain.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace vigil::nav {

class subgoal_graph;

/// A map with its doors and crates as they are now. Copies share all that never changes, so they are cheap.
class grid {
public:
    /// Doors start closed.
    explicit grid(terrain land);

    const terrain& land() const { return *land_; }

    /// What `path_search` works on: prepared at the first call, and shared by all copies.
    const subgoal_graph& subgoals() const;

    bool door_closed(tile at) const { return land_->contains(at) && door_closed(land_->cell_of(at)); }
    bool door_closed(cell at) const { return land_->ground_at(at) == ground::door && !opened_[at]; }
    /// Does nothing where there is no door.
    void set_door_closed(tile at, bool closed);

    /// Bars a door to all who lack `key`; 0 frees it.
    void set_lock(tile at, key_set key) { locks_.set(*land_, land_->cell_of(at), key); }
    bool any_lock_bars(key_set carried) const { return locks_.any_bars(carried); }
    bool bars(cell at, key_set carried) const {
        return any_lock_bars(carried) && land_->ground_at(at) == ground::door && locks_.bars(at, carried);
    }
    /// Whether one who carries these keys can walk from one tile to another.
    bool connected(tile from, tile to, key_set carried) const {
        return land_->connected(from, to) && locks_.connected(*land_, from, to, carried);
    }

    std::span<const vec2> crates() const { return crates_; }
    /// Moves a crate, or adds one when `index` is the number of crates.
    void place_crate(std::size_t index, vec2 centre);

    /// Whether any part of a crate is over a cell.
    bool crate_touches(cell at) const { return !crates_.empty() && touched_[at]; }

    /// Calls `visit(centre)` for each crate with any part over a cell.
    template <class Visit>
    void for_each_crate_over(cell at, Visit&& visit) const {
        if (!crate_touches(at)) {
            return;
        }
        auto each = std::lower_bound(footprints_.begin(), footprints_.end(), footprint{at, 0});
        for (; each != footprints_.end() && each->at == at; ++each) {
            visit(crates_[each->crate]);
        }
    }

    /// Whether a crate leaves no room to stand at a cell's centre.
    bool crate_fills(cell at) const;

    /// Whether an actor could stand at a tile's centre now, having opened any door there.
    bool is_free(tile at) const { return land_->walkable(at) && !crate_fills(land_->cell_of(at)); }

    /// What a copy does not share.
    std::size_t bytes() const { return (opened_.size() + touched_.size()) / 8; }

private:
    struct shared_part;
    struct footprint {
        cell at;
        std::uint32_t crate;
        friend auto operator<=>(footprint, footprint) = default;
    };

    std::shared_ptr<shared_part> shared_;
    const terrain* land_;
    locks locks_;
    std::vector<bool> opened_;
    std::vector<bool> touched_;
    std::vector<vec2> crates_;
    /// Sorted.
    std::vector<footprint> footprints_;
};

} // namespace vigil::nav
