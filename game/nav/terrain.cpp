#include "game/nav/terrain.hpp"

#include "game/level/light.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vigil::nav {
namespace {

constexpr ground ground_of(level::tile kind) {
    if (level::is_walkable(kind)) {
        return kind == level::tile::door ? ground::door : ground::floor;
    }
    return level::is_solid(kind) ? ground::wall : ground::low_cover;
}

} // namespace

terrain::terrain(const level::tile_map& map)
    : width_(map.width()), height_(map.height()),
      ground_(static_cast<std::size_t>(width_ + 2) * static_cast<std::size_t>(height_ + 2), ground::wall),
      moves_(ground_.size()), regions_(ground_.size(), no_region), dark_(ground_.size()) {
    for (std::size_t step = 0; step < steps.size(); ++step) {
        offsets_[step] = cell_of(steps[step]) - cell_of({0, 0});
    }
    for (int y = 0; y < height_; ++y) {
        const auto row = map.tiles().begin() + y * width_;
        std::transform(row, row + width_, ground_.begin() + cell_of({0, y}), ground_of);
        for (int x = 0; x < width_; ++x) {
            if (row[x] >= level::tile::shadow && level::in_shadow(map, {x, y})) {
                dark_[cell_of({x, y})] = true;
            }
        }
    }
    for (cell at = 0; at < ground_.size(); ++at) {
        if (is_walkable(ground_[at])) {
            moves_[at] = static_cast<std::uint8_t>(moves_from(at, ground::door));
        }
    }
    find_regions();
}

unsigned terrain::moves_from(cell at, ground highest) const {
    unsigned open = 0;
    for (int step = 0; step < 8; ++step) {
        open |= static_cast<unsigned>(ground_[next_to(at, step)] <= highest) << step;
    }
    return open & (15U | diagonals_between(open));
}

void terrain::find_regions() {
    region_id last = no_region;
    std::vector<cell> waiting;
    for (cell seed = 0; seed < ground_.size(); ++seed) {
        if (!is_walkable(ground_[seed]) || regions_[seed] != no_region) {
            continue;
        }
        regions_[seed] = ++last;
        waiting.push_back(seed);
        while (!waiting.empty()) {
            const cell at = waiting.back();
            waiting.pop_back();
            // Along a row last, so that the walk mostly follows memory.
            for (const int step : {1, 3, 2, 0}) {
                const cell next = next_to(at, step);
                if (is_walkable(ground_[next]) && regions_[next] == no_region) {
                    regions_[next] = last;
                    waiting.push_back(next);
                }
            }
        }
    }
}

std::optional<tile> terrain::nearest_walkable(vec2 point, region_id region) const {
    const tile own = tile_of(point);
    const tile middle{std::max(0, std::min(own.x, width_ - 1)), std::max(0, std::min(own.y, height_ - 1))};
    const vec2 aim = contains(own) ? point : centre_of(middle);
    std::optional<tile> best;
    float best_distance = std::numeric_limits<float>::infinity();
    const auto consider = [&](tile at) {
        const region_id found = region_of(at);
        if (found != no_region && (region == no_region || found == region)) {
            if (const float away = distance(centre_of(at), aim); away < best_distance) {
                best = at;
                best_distance = away;
            }
        }
    };
    for (int ring = 0; ring < std::max(width_, height_) && static_cast<float>(ring) - 0.5F < best_distance;
         ++ring) {
        for (int along = -ring; along <= ring; ++along) {
            consider(middle + tile{along, -ring});
            consider(middle + tile{along, ring});
            consider(middle + tile{-ring, along});
            consider(middle + tile{ring, along});
        }
    }
    return best;
}

vec2 terrain::clear_of_walls(vec2 point, float clearance) const {
    const tile own = tile_of(point);
    vec2 offset = point - centre_of(own);
    const tile side{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    const float slack = 0.5F - clearance;
    bool hold_x = !walkable(own + tile{side.x, 0});
    bool hold_y = !walkable(own + tile{0, side.y});
    if (!hold_x && !hold_y && !walkable(own + side)) {
        (std::abs(offset.x) < std::abs(offset.y) ? hold_x : hold_y) = true;
    }
    if (hold_x && std::abs(offset.x) > slack) {
        point.x = static_cast<float>(own.x) + std::copysign(slack, offset.x);
    }
    if (hold_y && std::abs(offset.y) > slack) {
        point.y = static_cast<float>(own.y) + std::copysign(slack, offset.y);
    }
    return point;
}

} // namespace vigil::nav
