#pragma once

#include "game/nav/path_search.hpp"
#include "game/nav/tile_search.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace vigil::nav {

/// The room that routes leave between an actor's centre and a wall.
inline constexpr float route_clearance = 0.38F;

inline constexpr float usual_longest_leg = 24;
inline constexpr float usual_crate_cost = 12;

struct route_result {
    /// False when the route only gets as near as it can.
    bool reaches = false;
    /// The graph nodes and tiles that were looked at, for budgets.
    std::size_t work = 0;
};

/// Makes routes that an actor can walk: straight legs from point to point, clear of walls, and round crates
/// unless pushing one is much shorter. It holds only reusable memory.
class route_finder {
public:
    /// `points` gets the ends of the legs, without `from`. It is empty only if the map has no floor.
    /// `crate_cost` is the detour, in tiles, that is worth making to avoid pushing a crate. The route goes
    /// round the locks that `keys` do not open, or where there is no way round, up to the first.
    route_result find(const grid& map, vec2 from, vec2 to, std::vector<vec2>& points,
                      float crate_cost = usual_crate_cost, key_set keys = every_key);

    /// The same along a given path, whose tiles are neighbours or the corners that `path_search` gives.
    route_result follow(const grid& map, vec2 from, std::span<const tile> path, vec2 to,
                        std::vector<vec2>& points, float crate_cost = usual_crate_cost,
                        key_set keys = every_key);

private:
    void fill_in(std::span<const tile> corners);
    /// Changes `corners_`, and `to` if it cannot be reached.
    route_result go_round_locks(const grid& map, vec2& to, key_set keys);
    std::size_t go_round_crates(const grid& map, float crate_cost, key_set keys);

    path_search paths_;
    tile_search detours_;
    std::vector<tile> corners_;
    std::vector<tile> path_;
    std::vector<tile> mended_;
    std::vector<tile> detour_;
};

/// Straightens a path of tiles into legs that keep `route_clearance` from walls and do not cut into crates.
/// No leg skips more than `longest_leg` tiles, so a small one keeps a weighted path close to its course.
/// `points` gets the ends of the legs, without the first tile.
void smooth_path(const grid& map, std::span<const tile> path, std::vector<vec2>& points,
                 float longest_leg = usual_longest_leg);

/// The length of a route that starts at `from`.
float route_length(vec2 from, std::span<const vec2> points);

} // namespace vigil::nav
