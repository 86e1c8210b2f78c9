#include "game/match/history/snapshot_store.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace vigil::match {

snapshot_store::position snapshot_store::first_after(tick at) const {
    return std::partition_point(entries_.begin(), entries_.end(),
                                [&](const entry& each) { return each.at <= at; });
}

void snapshot_store::offer(const match& played) {
    const tick now = played.now();
    if (!played.at_snapshot_tick() || (!entries_.empty() && leading_to(now).at == now)) {
        return;
    }
    auto saved = played.save();
    const std::size_t size = bytes_of(*saved);
    entries_.insert(first_after(now), {now, std::move(saved), size});
    bytes_ += size;
    while (bytes_ > budget_ && entries_.size() > 2) {
        const auto dropped = least_missed(now);
        erase(dropped, dropped + 1);
    }
}

/// The one that leaves the smallest gap for its distance from the present.
snapshot_store::position snapshot_store::least_missed(tick now) const {
    auto best = entries_.begin() + 1;
    double least = std::numeric_limits<double>::max();
    for (auto each = best; each + 1 != entries_.end(); ++each) {
        const double gap = (each + 1)->at - (each - 1)->at;
        const double loss = gap / (std::abs(now - each->at) + world::rebuild_interval);
        if (loss < least) {
            least = loss;
            best = each;
        }
    }
    return best;
}

const snapshot_store::entry& snapshot_store::leading_to(tick target) const {
    const auto later = first_after(target);
    return later == entries_.begin() ? *later : *(later - 1);
}

void snapshot_store::drop_after(tick last) {
    erase(first_after(last), entries_.end());
}

void snapshot_store::keep_last(tick ticks, tick now) {
    if (const auto later = first_after(now - ticks); later != entries_.begin()) {
        erase(entries_.begin(), later - 1);
    }
    // Thinning can take each one that would have replaced the first, which would then stay for ever.
    if (entries_.size() > 1 && now - first_tick() - ticks > ticks) {
        erase(entries_.begin(), entries_.begin() + 1);
    }
}

void snapshot_store::erase(position from, position to) {
    std::for_each(from, to, [&](const entry& each) { bytes_ -= each.bytes; });
    entries_.erase(from, to);
}

} // namespace vigil::match
