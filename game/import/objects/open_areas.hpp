#pragma once

#include "game/level/map.hpp"

namespace vigil::importer {

/// The parts of a map that can be walked between, for putting actors where they can stand.
class open_areas {
public:
    explicit open_areas(const level::tile_map& map);

    /// The floor nearest to the middle of the largest area; nothing if there is no floor. The blank space
    /// round a drawn floor, as `painted` tells, or round the rooms that hold the `npcs`, does not count.
    std::optional<level::cell> middle_of_largest(const std::vector<bool>& painted,
                                                 const std::vector<level::cell>& npcs) const;

    /// The nearest floor within a few tiles that can be reached from `from`, if that is given.
    std::optional<level::cell> nearest(level::cell wanted,
                                       std::optional<level::cell> from = std::nullopt) const;

private:
    /// 0 where there is no floor.
    std::uint32_t area_at(level::cell at) const { return map_.contains(at) ? areas_[map_.index_of(at)] : 0; }

    const level::tile_map& map_;
    std::vector<std::uint32_t> areas_;
    std::uint32_t count_ = 0;
};

} // namespace vigil::importer
