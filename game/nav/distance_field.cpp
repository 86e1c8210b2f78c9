#include "game/nav/distance_field.hpp"

#include <bit>
#include <limits>

namespace vigil::nav {

void distance_field::restart(const terrain& land, tile target) {
    land_ = &land;
    target_ = target;
    size_ = 0;
    radius_ = 0;
    lengths_.assign(land.cell_count(), std::numeric_limits<exact_length>::max());
    lengths_[land.cell_of(target)] = 0;
    frontier_[0].assign(1, {land.cell_of(target), 0});
    frontier_[1].clear();
}

void distance_field::grow_to(std::size_t tiles) {
    auto& [straight, diagonal] = frontier_;
    while (size_ < tiles && !complete()) {
        auto& queue =
            diagonal.empty() || (!straight.empty() && straight.front().length <= diagonal.front().length)
                ? straight
                : diagonal;
        const entry current = queue.front();
        queue.pop_front();
        if (current.length != lengths_[current.at]) {
            continue;
        }
        ++size_;
        radius_ = current.length;
        for (unsigned moves = land_->moves_from(current.at); moves != 0; moves &= moves - 1) {
            const int step = std::countr_zero(moves);
            const entry next{land_->next_to(current.at, step), current.length + length_of_step(step)};
            if (next.length < lengths_[next.at]) {
                lengths_[next.at] = next.length;
                (step < 4 ? straight : diagonal).push_back(next);
            }
        }
    }
}

std::optional<float> distance_field::distance_from(tile at) const {
    if (land_ == nullptr || !land_->contains(at) || lengths_[land_->cell_of(at)] > radius_) {
        return std::nullopt;
    }
    return in_tiles(lengths_[land_->cell_of(at)]);
}

void distance_field::descend(tile from, std::size_t limit, std::vector<tile>& path) const {
    path.assign(1, from);
    while (from != target_ && path.size() <= limit) {
        // Of the optimal steps, the one that ends nearest the target keeps the way straight.
        const cell here = land_->cell_of(from);
        tile best = from;
        float best_distance = std::numeric_limits<float>::infinity();
        for (unsigned moves = land_->moves_from(here); moves != 0; moves &= moves - 1) {
            const int step = std::countr_zero(moves);
            const exact_length onward = lengths_[land_->next_to(here, step)];
            if (onward < lengths_[here] && onward + length_of_step(step) == lengths_[here]) {
                const tile next = from + steps[static_cast<std::size_t>(step)];
                if (const float away = distance_squared(centre_of(next), centre_of(target_));
                    away < best_distance) {
                    best = next;
                    best_distance = away;
                }
            }
        }
        from = best;
        path.push_back(from);
    }
}

} // namespace vigil::nav
