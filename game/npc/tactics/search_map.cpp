#include "game/npc/tactics/search_map.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/senses/sight.hpp"

#include <algorithm>
#include <array>

namespace vigil::npc {
namespace {

/// The target is taken to have kept going for this many seconds.
constexpr float momentum_seconds = 0.7F;
/// The share of the difference between two tiles that flows in one spread.
constexpr float flow = 0.2F;
/// Less than this is no chance at all.
constexpr float faintest = 1e-6F;
/// What is left of a tile that was seen. Searchers who have seen everything still have somewhere to try.
constexpr float doubt = 0.02F;

} // namespace

void search_map::start(const nav::grid& map, std::uint32_t squad, const sighting& from) {
    squad_ = squad;
    origin_ = from;
    centre_ = map.land().nearest_walkable(from.at).value_or(nav::tile{});
    heat_.assign(side * side, 0);
    heat_[index_of(centre_)] = 1;
    const vec2 ahead = from.at + from.velocity * momentum_seconds;
    for (const float share : {0.33F, 0.67F, 1.0F}) {
        const vec2 point = lerp(from.at, ahead, share);
        if (covers(nav::tile_of(point)) && map.land().walkable(nav::tile_of(point)) &&
            nav::line_of_sight(map, from.at, point, nav::blockers::low_cover)) {
            heat_[index_of(nav::tile_of(point))] = 1;
        }
    }
}

void search_map::spread(const nav::terrain& land) {
    std::array<float, side * side> before{};
    std::copy(heat_.begin(), heat_.end(), before.begin());
    constexpr std::array<int, 4> neighbours{1, side, -1, -side};
    float peak = 0;
    for (int y = std::max(0, centre_.y - reach); y <= std::min(land.height() - 1, centre_.y + reach); ++y) {
        for (int x = std::max(0, centre_.x - reach); x <= std::min(land.width() - 1, centre_.x + reach);
             ++x) {
            const nav::cell cell = land.cell_of({x, y});
            if (!nav::is_walkable(land.ground_at(cell))) {
                continue;
            }
            const float* here = &before[index_of({x, y})];
            const unsigned moves = land.moves_from(cell);
            float inflow = 0;
            for (unsigned step = 0; step < neighbours.size(); ++step) {
                inflow += static_cast<float>((moves >> step) & 1U) * (here[neighbours[step]] - *here);
            }
            const float heat = *here + flow * inflow;
            heat_[index_of({x, y})] = heat;
            peak = std::max(peak, heat);
        }
    }
    const float scale = peak > 0 ? 1 / peak : 0;
    for (float& heat : heat_) {
        heat = heat * scale < faintest ? 0 : heat * scale;
    }
}

void search_map::clear_seen(const nav::grid& map, const viewpoint& eyes) {
    const nav::tile eye = nav::tile_of(eyes.eye());
    const int range = static_cast<int>(eyes.range()) + 1;
    const nav::tile first{std::max(eye.x - range, centre_.x - reach),
                          std::max(eye.y - range, centre_.y - reach)};
    const nav::tile last{std::min(eye.x + range, centre_.x + reach),
                         std::min(eye.y + range, centre_.y + reach)};
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            float& heat = heat_[index_of({x, y})];
            if (heat > 0 && eyes.clarity(map, nav::centre_of({x, y}), true) > 0) {
                heat *= doubt;
            }
        }
    }
}

} // namespace vigil::npc
