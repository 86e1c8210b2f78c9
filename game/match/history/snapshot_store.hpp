#pragma once

#include "game/match/match.hpp"

#include <cstddef>
#include <memory>
#include <vector>

namespace vigil::match {

/// Snapshots of one match within a budget. It thins out those far from the present, and keeps the first.
class snapshot_store {
public:
    struct entry {
        tick at = 0;
        std::shared_ptr<const snapshot> saved;
        std::size_t bytes = 0;
    };

    explicit snapshot_store(std::size_t budget) : budget_(budget) {}

    /// Saves the match if it is at a snapshot tick that is not held yet.
    void offer(const match& played);
    /// The last one at or before a tick, or else the first.
    const entry& leading_to(tick target) const;
    void drop_after(tick last);
    /// Drops those that are not needed to go back so many ticks, and any from over twice as far back.
    void keep_last(tick ticks, tick now);

    tick first_tick() const { return entries_.front().at; }
    std::size_t bytes() const { return bytes_; }

private:
    using position = std::vector<entry>::const_iterator;

    position first_after(tick at) const;
    position least_missed(tick now) const;
    void erase(position from, position to);

    std::vector<entry> entries_;
    std::size_t budget_;
    std::size_t bytes_ = 0;
};

} // namespace vigil::match
