#include "game/nav/tile_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numbers>
#include <utility>

namespace vigil::nav {

std::span<const reached_tile> tile_search::flood(const grid& map, tile from, float limit, medium through) {
    run(map, from, std::nullopt, limit, map.land().cell_count(), through, {});
    return reached_;
}

bool tile_search::find(const grid& map, tile from, tile to, const extra_cost& extra, std::size_t tile_budget,
                       medium through) {
    return run(map, from, to, std::numeric_limits<float>::max(), tile_budget, through, extra);
}

std::optional<float> tile_search::cost_to(tile at) const {
    if (land_ == nullptr || !land_->contains(at) || !records_[land_->cell_of(at)].settled) {
        return std::nullopt;
    }
    return records_[land_->cell_of(at)].cost;
}

void tile_search::trace(tile to, std::vector<tile>& path) const {
    path.clear();
    if (!cost_to(to)) {
        return;
    }
    for (path.push_back(to); to != reached_.front().at; path.push_back(to)) {
        to = to - steps[records_[land_->cell_of(to)].step];
    }
    std::reverse(path.begin(), path.end());
}

void tile_search::forget(const terrain& land) {
    for (const cell at : touched_) {
        records_[at] = {};
    }
    land_ = &land;
    records_.resize(land.cell_count());
    touched_.clear();
    open_.clear();
    reached_.clear();
}

bool tile_search::run(const grid& map, tile from, std::optional<tile> to, float limit,
                      std::size_t tile_budget, medium through, const extra_cost& extra) {
    const terrain& land = map.land();
    forget(land);
    if (!land.contains(from)) {
        return false;
    }
    const auto offer = [&](tile at, cell place, float cost, int step) {
        records_[place].cost = cost;
        records_[place].step = static_cast<std::uint8_t>(step);
        // The bits of floats that are not negative sort as the floats do.
        const auto total = std::bit_cast<std::uint32_t>(to ? cost + in_tiles(octile_length(at, *to)) : cost);
        open_.push_back(std::uint64_t{total} << 32 | place);
        std::push_heap(open_.begin(), open_.end(), std::greater{});
    };
    const bool minds_crates = through.crate_cost > 0 && !map.crates().empty();
    const bool minds_locks = map.any_lock_bars(through.keys);

    touched_.push_back(land.cell_of(from));
    offer(from, land.cell_of(from), 0, 0);
    while (!open_.empty() && reached_.size() < tile_budget) {
        std::pop_heap(open_.begin(), open_.end(), std::greater{});
        const auto here = static_cast<cell>(open_.back());
        open_.pop_back();
        if (records_[here].settled) {
            continue;
        }
        records_[here].settled = true;
        const reached_tile current{land.tile_at(here), records_[here].cost};
        reached_.push_back(current);
        if (current.at == to) {
            return true;
        }
        const auto crate_at = [&](int step) { return map.crate_fills(land.next_to(here, step)); };
        unsigned moves =
            through.highest == ground::door ? land.moves_from(here) : land.moves_from(here, through.highest);
        if (minds_locks) {
            for (int step = 0; step < 8; ++step) {
                moves &= ~(unsigned{map.bars(land.next_to(here, step), through.keys)} << step);
            }
            moves &= 15U | diagonals_between(moves);
        }
        for (; moves != 0; moves &= moves - 1) {
            const int step = std::countr_zero(moves);
            const cell next = land.next_to(here, step);
            float cost = current.cost + (step < 4 ? 1 : std::numbers::sqrt2_v<float>);
            record& known = records_[next];
            if (known.settled || cost + known.extra >= known.cost) {
                continue;
            }
            const tile at = current.at + steps[static_cast<std::size_t>(step)];
            if (!std::exchange(known.touched, true)) {
                touched_.push_back(next);
                known.extra = extra ? extra(at) : 0;
            }
            cost += map.door_closed(next) ? through.closed_door_cost : 0;
            if (minds_crates &&
                (crate_at(step) || (step >= 4 && (crate_at(step - 4) || crate_at((step - 3) % 4))))) {
                cost += through.crate_cost;
            }
            cost += known.extra;
            if (cost <= limit && cost < known.cost) {
                offer(at, next, cost, step);
            }
        }
    }
    return false;
}

} // namespace vigil::nav
