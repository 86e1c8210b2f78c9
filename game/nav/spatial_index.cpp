#include "game/nav/spatial_index.hpp"

#include <numeric>

namespace vigil::nav {

void spatial_index::rebuild(std::span<const entry> points) {
    side_ = 1;
    while (side_ * side_ < std::ssize(points)) {
        side_ *= 2;
    }
    const auto slot_of = [this](const entry& point) {
        const tile bucket = bucket_of(point.at);
        return (bucket.y & (side_ - 1)) * side_ + (bucket.x & (side_ - 1));
    };
    // Counted two places on, so that filling each bucket leaves the start of the next in its place.
    starts_.assign(side_ * side_ + 2, 0);
    for (const entry& point : points) {
        ++starts_[slot_of(point) + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(points.size());
    for (const entry& point : points) {
        entries_[starts_[slot_of(point) + 1]++] = point;
    }
}

} // namespace vigil::nav
