#include "game/import/objects/open_areas.hpp"

#include <algorithm>
#include <limits>

namespace vigil::importer {
namespace {

template <class Visit>
void for_each_cell(level::cell low, level::cell high, Visit visit) {
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            visit(level::cell{x, y});
        }
    }
}

template <class Accept>
std::optional<level::cell> nearest_in(level::cell low, level::cell high, vec2 point, Accept accept) {
    std::optional<level::cell> nearest;
    float least = std::numeric_limits<float>::max();
    for_each_cell(low, high, [&](level::cell at) {
        if (const float gap = distance_squared(level::centre_of(at), point); gap < least && accept(at)) {
            least = gap;
            nearest = at;
        }
    });
    return nearest;
}

constexpr std::size_t smallest_room = 4;

struct area_survey {
    std::size_t size = 0;
    std::size_t drawn = 0;
    std::size_t npcs = 0;
    std::size_t npcs_on_drawn = 0;
    bool at_edge = false;
};

/// A few decorations are not a floor. Tiles that fill a room are, and so are those that all the NPCs stand
/// on.
bool has_drawn_floor(const std::vector<area_survey>& areas) {
    area_survey all;
    bool fills_a_room = false;
    for (const area_survey& area : areas) {
        all.size += area.size;
        all.drawn += area.drawn;
        all.npcs += area.npcs;
        all.npcs_on_drawn += area.npcs_on_drawn;
        fills_a_room = fills_a_room || (area.size >= smallest_room && area.drawn * 2 > area.size);
    }
    return all.drawn * 5 > all.size ||
           (all.npcs == all.npcs_on_drawn && (fills_a_room || (all.npcs > 0 && all.drawn >= smallest_room)));
}

} // namespace

open_areas::open_areas(const level::tile_map& map) : map_(map), areas_(map.tiles().size()) {
    std::vector<level::cell> frontier;
    const auto claim = [&](level::cell at, std::uint32_t area) {
        if (level::is_walkable(map.at(at)) && area_at(at) == 0) {
            areas_[map.index_of(at)] = count_ = area;
            frontier.push_back(at);
        }
    };
    for_each_cell({}, {map.width(), map.height()}, [&](level::cell start) {
        claim(start, count_ + 1);
        while (!frontier.empty()) {
            const level::cell at = frontier.back();
            frontier.pop_back();
            for (const level::cell step : {level::cell{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
                claim(at + step, count_);
            }
        }
    });
}

std::optional<level::cell> open_areas::middle_of_largest(const std::vector<bool>& painted,
                                                         const std::vector<level::cell>& npcs) const {
    if (count_ == 0) {
        return std::nullopt;
    }
    const level::cell end{map_.width(), map_.height()};
    const auto is_painted = [&](level::cell at) { return !painted.empty() && painted[map_.index_of(at)]; };
    std::vector<area_survey> surveys(count_ + 1);
    for_each_cell({}, end, [&](level::cell at) {
        area_survey& area = surveys[area_at(at)];
        ++area.size;
        area.drawn += is_painted(at) ? 1 : 0;
        area.at_edge = area.at_edge || at.x == 0 || at.y == 0 || at.x == end.x - 1 || at.y == end.y - 1;
    });
    std::vector<bool> taken(areas_.size());
    for (const level::cell at : npcs) {
        if (area_at(at) != 0) {
            taken[map_.index_of(at)] = true;
            ++surveys[area_at(at)].npcs;
            surveys[area_at(at)].npcs_on_drawn += is_painted(at) ? 1 : 0;
        }
    }
    surveys[0] = {};
    const bool drawn_only = has_drawn_floor(surveys);
    const auto size_of = [&](const area_survey& area) { return drawn_only ? area.drawn : area.size; };
    auto chosen = std::max_element(surveys.begin() + 1, surveys.end(),
                                   [&](const auto& a, const auto& b) { return size_of(a) < size_of(b); });
    if (!drawn_only && chosen->at_edge && chosen->npcs == 0) {
        const auto room_size = [](const area_survey& area) {
            return !area.at_edge && area.npcs > 0 && area.size >= smallest_room ? area.size : 0;
        };
        const auto room = std::max_element(surveys.begin(), surveys.end(), [&](const auto& a, const auto& b) {
            return room_size(a) < room_size(b);
        });
        chosen = room_size(*room) > 0 ? room : chosen;
    }
    const auto largest = static_cast<std::uint32_t>(chosen - surveys.begin());
    const auto counts = [&](level::cell at) {
        return area_at(at) == largest && (!drawn_only || is_painted(at));
    };
    double sum_x = 0;
    double sum_y = 0;
    for_each_cell({}, end, [&](level::cell at) {
        sum_x += counts(at) ? at.x : 0;
        sum_y += counts(at) ? at.y : 0;
    });
    const auto size = static_cast<double>(size_of(*chosen));
    const vec2 middle{static_cast<float>(sum_x / size), static_cast<float>(sum_y / size)};
    const auto free =
        nearest_in({}, end, middle, [&](level::cell at) { return counts(at) && !taken[map_.index_of(at)]; });
    return free ? free : nearest_in({}, end, middle, counts);
}

std::optional<level::cell> open_areas::nearest(level::cell wanted, std::optional<level::cell> from) const {
    constexpr level::cell reach{4, 4};
    return nearest_in(
        wanted - reach, wanted + reach + level::cell{1, 1}, level::centre_of(wanted),
        [&](level::cell at) { return from ? area_at(at) == area_at(*from) : area_at(at) != 0; });
}

} // namespace vigil::importer
