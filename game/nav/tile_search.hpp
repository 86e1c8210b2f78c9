#pragma once

#include "game/nav/grid.hpp"

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace vigil::nav {

inline constexpr float impassable = std::numeric_limits<float>::infinity();

/// How something spreads. Costs are in tiles, added on entering.
struct medium {
    ground highest = ground::door;
    float closed_door_cost = 0;
    float crate_cost = 0;
    /// It passes only the locks that these open.
    key_set keys = every_key;
};

/// Where an actor can go without pushing anything.
inline constexpr medium walking{.crate_cost = impassable};
/// Sound crosses low cover and crates, and a closed door muffles it.
inline constexpr medium sound{.highest = ground::low_cover, .closed_door_cost = 5};

struct reached_tile {
    tile at;
    float cost = 0;
};

/// Floods and weighted searches, tile by tile. It holds only the last result and reusable memory, so keep
/// one and call it often; the time taken follows the tiles reached, never the map's size.
class tile_search {
public:
    /// A tile's cost beyond the length walked: zero or more, or `impassable`.
    using extra_cost = std::function<float(tile)>;

    /// Reaches every tile within `limit`, nearest first.
    std::span<const reached_tile> flood(const grid& map, tile from, float limit, medium through = walking);

    /// Looks for the cheapest way, giving up after `tile_budget` tiles. `extra` may be empty.
    bool find(const grid& map, tile from, tile to, const extra_cost& extra, std::size_t tile_budget,
              medium through = walking);

    /// What the last call reached, in order. Its size is the work done.
    std::span<const reached_tile> reached() const { return reached_; }

    /// What it cost the last call to reach a tile, if it did.
    std::optional<float> cost_to(tile at) const;

    /// Every tile from the last call's start to a tile that it reached, both included.
    void trace(tile to, std::vector<tile>& path) const;

private:
    struct record {
        float cost = impassable;
        /// What `extra_cost` said, once it has been asked.
        float extra = 0;
        std::uint8_t step = 0;
        bool touched = false;
        bool settled = false;
    };

    void forget(const terrain& land);
    bool run(const grid& map, tile from, std::optional<tile> to, float limit, std::size_t tile_budget,
             medium through, const extra_cost& extra);

    const terrain* land_ = nullptr;
    std::vector<record> records_;
    std::vector<cell> touched_;
    /// A heap of estimated totals, each above its cell.
    std::vector<std::uint64_t> open_;
    std::vector<reached_tile> reached_;
};

} // namespace vigil::nav
