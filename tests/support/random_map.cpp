#include "tests/support/random_map.hpp"

#include "game/level/map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace vigil::tests {
namespace {

using level::cell;

constexpr int largest_room = 9;
/// Guards who start in one square of this size share a squad.
constexpr int ward_side = 32;

class map_builder {
public:
    explicit map_builder(const map_recipe& recipe)
        : recipe_(recipe), dice_(recipe.seed), rows_(recipe.height, std::string(recipe.width, '#')),
          taken_(recipe.width * recipe.height) {
        divide({1, 1}, {recipe.width - 2, recipe.height - 2});
    }

    random_map populate() {
        random_map made;
        made.player = take_floor({recipe_.width / 2, recipe_.height / 2}, recipe_.width + recipe_.height);
        for (int guard = 0; guard < recipe_.guards; ++guard) {
            random_patrol patrol;
            if (guard % 2 == 0) {
                patrol.start = take_floor({0, 0}, recipe_.width + recipe_.height);
                for (int count = dice_.roll(2, 4); count > 0; --count) {
                    patrol.waypoints.push_back(waypoint_apart_from(patrol));
                }
            } else {
                const random_patrol& opposed = made.patrols.back();
                patrol.start = take_floor(level::cell_at(opposed.start), recipe_.patrol_reach);
                patrol.waypoints.assign(opposed.waypoints.rbegin(), opposed.waypoints.rend());
            }
            made.patrols.push_back(patrol);
        }
        made.rows = rows_;
        return made;
    }

private:
    char& at(cell where) { return rows_[where.y][where.x]; }

    void divide(cell first, cell last) {
        const cell size = last - first + cell{1, 1};
        if (std::max(size.x, size.y) <= dice_.roll(largest_room - 3, largest_room)) {
            furnish(first, last);
            return;
        }
        const cell across = size.x >= size.y ? cell{1, 0} : cell{0, 1};
        const int span = std::max(size.x, size.y);
        // A wall that is one tile in leaves a corridor.
        const int offset = span < 20 && dice_.chance(0.25F) ? 1 : dice_.roll(span / 3, span - 1 - span / 3);
        const cell wall_first = first + cell{across.x * offset, across.y * offset};
        const cell wall_last = across.x == 1 ? cell{wall_first.x, last.y} : cell{last.x, wall_first.y};
        divide(first, wall_last - across);
        divide(wall_first + across, last);

        std::vector<cell> gaps;
        for (cell wall = wall_first; wall.x <= wall_last.x && wall.y <= wall_last.y;
             wall = wall + cell{across.y, across.x}) {
            if (at(wall - across) == '.' && at(wall + across) == '.') {
                gaps.push_back(wall);
            }
        }
        // Both sides may have a wall at the only places, which are then knocked through.
        if (gaps.empty()) {
            at(wall_first - across) = at(wall_first + across) = '.';
            gaps.push_back(wall_first);
        }
        const int count = 1 + static_cast<int>(gaps.size()) / 7;
        const int share = static_cast<int>(gaps.size()) / count;
        for (int made = 0; made < count; ++made) {
            at(gaps[made * share + dice_.roll(0, std::max(0, share - 2))]) =
                dice_.chance(recipe_.doors) ? '+' : '.';
        }
    }

    /// Things stand apart from each other and from the walls, so they never cut a room in two.
    void furnish(cell first, cell last) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                at({x, y}) = '.';
                const bool may_block = x > first.x && x < last.x && y > first.y && y < last.y &&
                                       at({x - 1, y}) == '.' && rows_[y - 1].compare(x - 1, 3, "...") == 0;
                if (may_block && dice_.chance(recipe_.clutter)) {
                    at({x, y}) = dice_.chance(0.5F) ? '#' : '=';
                } else if (may_block && dice_.chance(recipe_.crates)) {
                    at({x, y}) = '%';
                }
            }
        }
    }

    cell floor_near(cell middle, int reach) {
        for (;;) {
            const cell where{
                dice_.roll(std::max(1, middle.x - reach), std::min(recipe_.width - 2, middle.x + reach)),
                dice_.roll(std::max(1, middle.y - reach), std::min(recipe_.height - 2, middle.y + reach))};
            if (at(where) == '.') {
                return where;
            }
        }
    }

    vec2 take_floor(cell middle, int reach) {
        for (;;) {
            const cell where = floor_near(middle, reach);
            if (const int index = where.y * recipe_.width + where.x; !taken_[index]) {
                taken_[index] = true;
                return level::centre_of(where);
            }
        }
    }

    vec2 waypoint_apart_from(const random_patrol& patrol) {
        for (;;) {
            const vec2 point =
                level::centre_of(floor_near(level::cell_at(patrol.start), recipe_.patrol_reach));
            if (std::all_of(patrol.waypoints.begin(), patrol.waypoints.end(),
                            [&](vec2 other) { return distance(other, point) >= 4; })) {
                return point;
            }
        }
    }

    map_recipe recipe_;
    dice dice_;
    std::vector<std::string> rows_;
    std::vector<bool> taken_;
};

std::string position_text(vec2 point) {
    return fmt::format("[{}, {}]", point.x, point.y);
}

} // namespace

int dice::roll(int least, int most) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    const std::uint64_t mixed = (state_ ^ state_ >> 29U) * 0xbf58'476d'1ce4'e5b9U >> 33U;
    return least + static_cast<int>(mixed % static_cast<std::uint64_t>(most - least + 1));
}

float dice::between(float least, float most) {
    constexpr int grain = 1 << 24;
    return least + (most - least) * static_cast<float>(roll(0, grain - 1)) / grain;
}

random_map make_random_map(const map_recipe& recipe) {
    return map_builder(recipe).populate();
}

std::string level_text(const random_map& map, const std::string& player_fields,
                       const std::string& npc_fields) {
    std::vector<std::string> npcs;
    for (const random_patrol& patrol : map.patrols) {
        std::vector<std::string> waypoints(patrol.waypoints.size());
        std::transform(patrol.waypoints.begin(), patrol.waypoints.end(), waypoints.begin(), position_text);
        const cell start = level::cell_at(patrol.start);
        npcs.push_back(fmt::format(R"({{"at": {}, "squad": "{} {}", "patrol": [{}]{}}})",
                                   position_text(patrol.start), start.x / ward_side, start.y / ward_side,
                                   fmt::join(waypoints, ", "), npc_fields));
    }
    return fmt::format("{{\"map\": [\n\"{}\"],\n\"player\": {{\"at\": {}{}}},\n\"npcs\": [\n{}]}}\n",
                       fmt::join(map.rows, "\",\n\""), position_text(map.player), player_fields,
                       fmt::join(npcs, ",\n"));
}

} // namespace vigil::tests
