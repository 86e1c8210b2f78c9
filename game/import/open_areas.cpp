#include "game/import/open_areas.hpp"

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

std::optional<level::cell> open_areas::middle_of_largest(const std::vector<bool>& painted) const {
    std::size_t open = 0;
    std::size_t drawn = 0;
    for (std::size_t index = 0; index < painted.size(); ++index) {
        open += areas_[index] != 0 ? 1 : 0;
        drawn += areas_[index] != 0 && painted[index] ? 1 : 0;
    }
    // A few decorations are not a floor.
    const bool has_drawn_floor = drawn * 5 > open;
    const auto counted_area = [&](level::cell at) {
        return has_drawn_floor && !painted[map_.index_of(at)] ? 0 : area_at(at);
    };

    const level::cell end{map_.width(), map_.height()};
    std::vector<std::uint32_t> sizes(count_ + 1);
    for_each_cell({}, end, [&](level::cell at) { ++sizes[counted_area(at)]; });
    if (count_ == 0) {
        return std::nullopt;
    }
    const auto largest =
        static_cast<std::uint32_t>(std::max_element(sizes.begin() + 1, sizes.end()) - sizes.begin());
    double sum_x = 0;
    double sum_y = 0;
    for_each_cell({}, end, [&](level::cell at) {
        sum_x += counted_area(at) == largest ? at.x : 0;
        sum_y += counted_area(at) == largest ? at.y : 0;
    });
    const vec2 middle{static_cast<float>(sum_x / sizes[largest]), static_cast<float>(sum_y / sizes[largest])};
    return nearest_in({}, end, middle, [&](level::cell at) { return counted_area(at) == largest; });
}

std::optional<level::cell> open_areas::nearest(level::cell wanted, std::optional<level::cell> from) const {
    constexpr level::cell reach{4, 4};
    return nearest_in(
        wanted - reach, wanted + reach + level::cell{1, 1}, level::centre_of(wanted),
        [&](level::cell at) { return from ? area_at(at) == area_at(*from) : area_at(at) != 0; });
}

} // namespace vigil::importer
