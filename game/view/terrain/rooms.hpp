#pragma once

#include "game/level/definition.hpp"
#include "game/view/draw/tile_range.hpp"
#include "game/view/terrain/materials.hpp"

#include <optional>
#include <vector>

namespace vigil::view {

/// Gives each room a floor that suits what is in it, so that any map looks furnished with no word from its
/// author: marble round an objective, planks in a store, cobbles in a garden. A room's floor does not depend
/// on the area surveyed, and the cost does not depend on the map's size.
class room_survey {
public:
    /// In a level that `is_rural`, all that is out of doors is grass.
    void survey(const level::tile_map& map, const box& area, bool rural = false);
    /// For a tile in the area last surveyed.
    material floor_at(level::cell at) const;

private:
    std::size_t index_of(level::cell at) const;
    void fill_room(const level::tile_map& map, level::cell start);

    level::cell first_;
    int columns_ = 0;
    bool rural_ = false;
    /// Empty for walls, doorways and what has not been reached.
    std::vector<std::optional<material>> floors_;
    std::vector<level::cell> room_;
};

/// Whether it has sheep or a well.
bool is_rural(const level::definition& level);

constexpr bool is_indoors(material floor) {
    return floor == material::planks || floor == material::marble;
}

} // namespace vigil::view
