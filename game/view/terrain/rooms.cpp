#include "game/view/terrain/rooms.hpp"

#include "game/view/draw/variation.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

using level::cell;
using level::tile;

/// What is wider or longer than this is a yard, paved with flagstones.
constexpr int longest_room = 24;
constexpr int widest_doorway = 3;

/// How far along `step` the end of a wall is, or a block up to three tiles thick. 0 if none is near.
int distance_to_jamb(const level::tile_map& map, cell from, cell step) {
    const cell through{step.y, step.x};
    for (int away = 1; away <= widest_doorway; ++away) {
        from = from + step;
        if (level::is_solid(map.at(from))) {
            const auto wall_at = [&](int along) {
                return level::is_solid(map.at(from + cell{through.x * along, through.y * along}));
            };
            return wall_at(1) && wall_at(-1) && (wall_at(2) || wall_at(-2)) ? 0 : away;
        }
    }
    return 0;
}

bool is_doorway(const level::tile_map& map, cell at) {
    const auto is_gap = [&](cell step) {
        const int ahead = distance_to_jamb(map, at, step);
        const int behind = ahead > 0 ? distance_to_jamb(map, at, cell{} - step) : 0;
        return behind > 0 && ahead + behind - 1 <= widest_doorway;
    };
    return map.at(at) == tile::door || is_gap({1, 0}) || is_gap({0, 1});
}

bool is_room_floor(const level::tile_map& map, cell at) {
    return !level::is_solid(map.at(at)) && !is_doorway(map, at);
}

material floor_for(const level::tile_map& map, const std::vector<cell>& room, cell corner, bool is_shut) {
    const auto holds = [&](tile kind) {
        return std::any_of(room.begin(), room.end(), [&](cell at) { return map.at(at) == kind; });
    };
    if (holds(tile::objective)) {
        return material::marble;
    }
    if (holds(tile::crate) || holds(tile::ammunition)) {
        return material::planks;
    }
    if (is_shut) {
        return scatter(corner.x, corner.y) < 0.5F ? material::planks : material::marble;
    }
    return holds(tile::low_cover) ? material::cobbles : material::flagstones;
}

} // namespace

std::size_t room_survey::index_of(cell at) const {
    const int index = (at.y - first_.y) * columns_ + at.x - first_.x;
    return static_cast<std::size_t>(index);
}

void room_survey::fill_room(const level::tile_map& map, cell start) {
    // Walls have no floor of their own, so coping is free to mark the room being filled.
    constexpr material filling = material::coping;
    room_.assign(1, start);
    floors_[index_of(start)] = filling;
    cell low = start;
    cell high = start;
    bool is_yard = false;
    int doors = 0;
    int arches = 0;
    for (std::size_t next = 0; next < room_.size() && !is_yard; ++next) {
        for (const cell step : {cell{1, 0}, cell{-1, 0}, cell{0, 1}, cell{0, -1}}) {
            const cell near = room_[next] + step;
            if (!map.contains(near)) {
                continue;
            }
            if (auto& floor = floors_[index_of(near)]) {
                // Only a yard is left before it is full.
                is_yard = is_yard || floor != filling;
            } else if (is_room_floor(map, near)) {
                floor = filling;
                room_.push_back(near);
                low = {std::min(low.x, near.x), std::min(low.y, near.y)};
                high = {std::max(high.x, near.x), std::max(high.y, near.y)};
            } else if (!level::is_solid(map.at(near))) {
                ++(map.at(near) == tile::door ? doors : arches);
            }
        }
        is_yard = is_yard || std::max(high.x - low.x, high.y - low.y) >= longest_room;
    }
    const material chosen =
        is_yard ? material::flagstones : floor_for(map, room_, low, doors > 1 || (doors > 0 && arches == 0));
    for (const cell at : room_) {
        floors_[index_of(at)] = chosen;
    }
}

bool is_rural(const level::definition& level) {
    return std::ranges::any_of(
               level.types,
               [](const level::npc_type& each) { return each.character.looks.look == level::look::sheep; }) ||
           std::ranges::any_of(level.things.specs, [](const level::thing_spec& each) {
               return each.look == level::thing_look::well;
           });
}

material room_survey::floor_at(cell at) const {
    const std::optional<material> found = floors_[index_of(at)];
    if (rural_ && found) {
        return is_indoors(*found) ? material::planks : material::grass;
    }
    return found.value_or(material::flagstones);
}

void room_survey::survey(const level::tile_map& map, const box& area, bool rural) {
    rural_ = rural;
    const tile_range reach(map, area.grown(longest_room + widest_doorway + 2));
    first_ = reach.first;
    columns_ = reach.end.x - first_.x;
    floors_.assign(index_of({first_.x, reach.end.y}), std::nullopt);
    tile_range(map, area.grown(widest_doorway)).for_each([&](cell at) {
        if (!floors_[index_of(at)] && is_room_floor(map, at)) {
            fill_room(map, at);
        }
    });

    // A gap between pillars, or between rooms of one kind, has no doorstep.
    const auto floor_beyond = [&](cell from, cell step) -> std::optional<material> {
        for (int away = 0; away < widest_doorway && !level::is_solid(map.at(from + step)); ++away) {
            from = from + step;
            if (is_room_floor(map, from)) {
                return floors_[index_of(from)];
            }
        }
        return std::nullopt;
    };
    tile_range(map, area).for_each([&](cell at) {
        for (const cell step : {cell{1, 0}, cell{0, 1}}) {
            if (auto& floor = floors_[index_of(at)]; !floor && !level::is_solid(map.at(at))) {
                const auto ahead = floor_beyond(at, step);
                floor = ahead == floor_beyond(at, cell{} - step) ? ahead : std::nullopt;
            }
        }
    });
}

} // namespace vigil::view
