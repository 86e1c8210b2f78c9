#pragma once

#include "game/level/map.hpp"
#include "game/nav/tile.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace vigil::nav {

enum class ground : std::uint8_t { floor, door, low_cover, wall };

constexpr bool is_walkable(ground kind) {
    return kind <= ground::door;
}

/// A tile's place in an array of `terrain::cell_count()` entries, which has a border of wall all round.
using cell = std::uint32_t;

/// Tiles that can be walked between share a region. Doors and crates do not divide regions.
using region_id = std::uint32_t;
inline constexpr region_id no_region = 0;

/// The part of a map that never changes. Everything outside it is wall.
class terrain {
public:
    explicit terrain(const level::tile_map& map);

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(tile at) const { return at.x >= 0 && at.y >= 0 && at.x < width_ && at.y < height_; }

    ground ground_at(tile at) const { return contains(at) ? ground_[cell_of(at)] : ground::wall; }
    bool walkable(tile at) const { return is_walkable(ground_at(at)); }

    /// Whether a tile is in shadow when no lamp lights it.
    bool is_dark(tile at) const { return contains(at) && dark_[cell_of(at)]; }

    region_id region_of(tile at) const { return contains(at) ? regions_[cell_of(at)] : no_region; }
    bool connected(tile from, tile to) const {
        return region_of(from) != no_region && region_of(from) == region_of(to);
    }

    /// The tile of `region` that is closest to a point in a straight line; of any region for `no_region`.
    std::optional<tile> nearest_walkable(vec2 point, region_id region = no_region) const;

    /// The closest point to one on a walkable tile that is `clearance`, under half a tile, from all walls.
    vec2 clear_of_walls(vec2 point, float clearance) const;

    std::size_t cell_count() const { return ground_.size(); }
    cell cell_of(tile at) const { return static_cast<cell>((at.y + 1) * (width_ + 2) + at.x + 1); }
    tile tile_at(cell at) const {
        return {static_cast<int>(at) % (width_ + 2) - 1, static_cast<int>(at) / (width_ + 2) - 1};
    }
    ground ground_at(cell at) const { return ground_[at]; }

    /// The cell one of `steps` away.
    cell next_to(cell at, int step) const { return at + offsets_[static_cast<std::size_t>(step)]; }

    /// A bit for each of `steps` that can be walked from a cell. Diagonals never cut a corner.
    unsigned moves_from(cell at) const { return moves_[at]; }

    /// The same for something that passes over any ground up to `highest`.
    unsigned moves_from(cell at, ground highest) const;

private:
    void find_regions();

    int width_;
    int height_;
    std::array<cell, 8> offsets_{};
    std::vector<ground> ground_;
    std::vector<std::uint8_t> moves_;
    std::vector<region_id> regions_;
    std::vector<bool> dark_;
};

} // namespace vigil::nav
