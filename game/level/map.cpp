#include "game/level/map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vigil::level {

std::vector<cell> tile_map::cells_of(tile kind) const {
    std::vector<cell> found;
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            if (tiles_[index_of({x, y})] == kind) {
                found.push_back({x, y});
            }
        }
    }
    return found;
}

std::optional<std::string> map_size_problem(std::int64_t width, std::int64_t height) {
    if (std::max(width, height) > max_map_side) {
        return fmt::format("the map is {0} × {1}, over the limit of {2} × {2} tiles", width, height,
                           max_map_side);
    }
    return std::min(width, height) < 1 ? std::optional<std::string>("the map has no tiles") : std::nullopt;
}

bool is_crossed_sideways(const tile_map& map, cell door) {
    const auto open = [&](int across, int down) {
        const tile kind = map.at(door + cell{across, down});
        return int{is_walkable(kind) && kind != tile::door};
    };
    return open(-1, 0) + open(1, 0) > open(0, -1) + open(0, 1);
}

} // namespace vigil::level
