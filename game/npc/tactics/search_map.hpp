#pragma once

#include "game/nav/grid.hpp"
#include "game/npc/mind.hpp"
#include "game/world/state_fields.hpp"

#include <cstdint>
#include <vector>

namespace vigil::npc {

class viewpoint;

/// Where the target could be by now, given one sighting: a chance for each tile round it, which spreads
/// with time and is cleared by what the searchers see. Squad mates who know of that sighting share one.
class search_map {
public:
    /// It covers this many tiles each way from the sighting.
    static constexpr int reach = 20;
    /// The ticks between calls of `spread`.
    static constexpr tick interval = 6;

    /// Starts again, with all the chance a little ahead of the sighting.
    void start(const nav::grid& map, std::uint32_t squad, const sighting& from);
    void stop() { heat_ = {}; }
    bool active() const { return !heat_.empty(); }

    std::uint32_t squad() const { return squad_; }
    const sighting& origin() const { return origin_; }

    void spread(const nav::terrain& land);
    void clear_seen(const nav::grid& map, const viewpoint& eyes);

    /// From 0 to 1, for the likeliest tile.
    float heat_at(nav::tile at) const { return covers(at) ? heat_[index_of(at)] : 0; }

    /// Calls `visit(tile, heat)` for each tile where the target could be.
    template <class Visit>
    void for_each_warm(Visit&& visit) const {
        for (std::size_t index = 0; index < heat_.size(); ++index) {
            if (heat_[index] > 0) {
                visit(tile_at(index), heat_[index]);
            }
        }
    }

private:
    /// With a cold border, so that every covered tile has four neighbours.
    static constexpr int side = 2 * reach + 3;

    bool covers(nav::tile at) const {
        return active() && std::abs(at.x - centre_.x) <= reach && std::abs(at.y - centre_.y) <= reach;
    }
    std::size_t index_of(nav::tile at) const {
        const int index = (at.y - centre_.y + reach + 1) * side + at.x - centre_.x + reach + 1;
        return static_cast<std::size_t>(index);
    }
    nav::tile tile_at(std::size_t index) const {
        const int place = static_cast<int>(index);
        return centre_ + nav::tile{place % side - reach - 1, place / side - reach - 1};
    }

    std::uint32_t squad_ = 0;
    sighting origin_;
    nav::tile centre_;
    std::vector<float> heat_;

    VIGIL_STATE_FIELDS(squad_, origin_, centre_, heat_)
};

} // namespace vigil::npc
