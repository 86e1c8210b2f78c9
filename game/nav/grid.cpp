#include "game/nav/grid.hpp"

#include "game/nav/subgoal_graph.hpp"

#include <vigil/assert.hpp>

#include <cmath>
#include <mutex>
#include <optional>
#include <utility>

namespace vigil::nav {

struct grid::shared_part {
    explicit shared_part(terrain given) : land(std::move(given)) {}

    terrain land;
    std::once_flag prepared;
    std::optional<subgoal_graph> subgoals;
};

namespace {

std::pair<tile, tile> tiles_under_crate(vec2 centre) {
    constexpr vec2 half{crate_half_size, crate_half_size};
    return {tile_of(centre - half), tile_of(centre + half)};
}

template <class Visit>
void for_each_cell_under_crate(const terrain& land, vec2 centre, Visit&& visit) {
    const auto [first, last] = tiles_under_crate(centre);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (land.contains({x, y})) {
                visit(land.cell_of({x, y}));
            }
        }
    }
}

} // namespace

grid::grid(terrain land)
    : shared_(std::make_shared<shared_part>(std::move(land))), land_(&shared_->land),
      opened_(land_->cell_count()) {}

const subgoal_graph& grid::subgoals() const {
    std::call_once(shared_->prepared, [this] { shared_->subgoals.emplace(*land_); });
    return *shared_->subgoals;
}

void grid::set_door_closed(tile at, bool closed) {
    if (land_->ground_at(at) == ground::door) {
        opened_[land_->cell_of(at)] = !closed;
    }
}

void grid::place_crate(std::size_t index, vec2 centre) {
    VIGIL_ASSERT(index <= crates_.size());
    const auto crate = static_cast<std::uint32_t>(index);
    const auto place_of = [this](footprint print) {
        return std::lower_bound(footprints_.begin(), footprints_.end(), print);
    };
    if (index == crates_.size()) {
        crates_.push_back(centre);
        touched_.resize(land_->cell_count());
    } else {
        const vec2 before = std::exchange(crates_[index], centre);
        if (tiles_under_crate(before) == tiles_under_crate(centre)) {
            return;
        }
        for_each_cell_under_crate(*land_, before, [&](cell at) {
            footprints_.erase(place_of({at, crate}));
            const auto other = place_of({at, 0});
            touched_[at] = other != footprints_.end() && other->at == at;
        });
    }
    for_each_cell_under_crate(*land_, centre, [&](cell at) {
        footprints_.insert(place_of({at, crate}), {at, crate});
        touched_[at] = true;
    });
}

bool grid::crate_fills(cell at) const {
    bool fills = false;
    for_each_crate_over(at, [&](vec2 centre) {
        const vec2 offset = centre - centre_of(land_->tile_at(at));
        fills = fills || std::max(std::abs(offset.x), std::abs(offset.y)) < crate_half_size + actor_radius;
    });
    return fills;
}

} // namespace vigil::nav
