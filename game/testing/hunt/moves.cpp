#include "game/testing/hunt/moves.hpp"

#include "game/match/checks/access.hpp"
#include "game/testing/wording.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace vigil::testing {
namespace {

using level::step_kind;
using world::actor_id;

void add_named_places(const clause& what, const std::vector<vec2>& floor, std::vector<vec2>& named) {
    for (const vec2 tile : floor) {
        if ((what.inside && what.inside->contains(tile)) ||
            (what.within && what.of.actor == actor_id::nobody &&
             distance(tile, what.of.point) <= *what.within)) {
            named.push_back(tile);
        }
    }
}

} // namespace

move_set moves_named(const std::vector<std::string>& names) {
    json::name_list known;
    for (const move_declaration& each : move_declarations) {
        known.push_back(each.name);
    }
    move_set chosen;
    for (const std::string& name : names) {
        const auto found =
            std::ranges::find_if(known, [&](std::string_view each) { return json::same_name(each, name); });
        if (found == known.end()) {
            throw std::invalid_argument("unknown move " + json::quote(name) + "; " +
                                        json::suggest(name, known));
        }
        chosen.set(static_cast<std::size_t>(found - known.begin()));
    }
    return chosen;
}

json::value script_json(const script& steps) {
    json::array written;
    for (const level::script_step& step : steps) {
        const json::value argument =
            is_standing(step.kind) ? json::value(seconds_for(world::to_ticks(step.seconds)))
            : step.kind == step_kind::reload || step.kind == step_kind::drop ? json::value(true)
                                                                             : json::value(step.at);
        written.emplace_back(json::object{
            {std::string(std::ranges::find(move_declarations, step.kind, &move_declaration::kind)->name),
             argument}});
    }
    return written;
}

hunting_ground::hunting_ground(const scenario& hunted)
    : land(&hunted.content->stage.grid.land()), is_floor(land->cell_count()) {
    const level::definition& level = hunted.content->level;
    const match::access ways(level, hunted.content->stage.grid);
    for (int y = 0; y < land->height(); ++y) {
        for (int x = 0; x < land->width(); ++x) {
            const vec2 centre = level::centre_of({x, y});
            if (!land->walkable({x, y}) || !ways.player_reaches(centre)) {
                continue;
            }
            floor.push_back(centre);
            is_floor[land->cell_of({x, y})] = true;
            bool is_notable = level.map.at({x, y - 1}) == level::tile::low_cover ||
                              level.map.at({x, y + 1}) == level::tile::low_cover ||
                              level.map.at({x - 1, y}) == level::tile::low_cover ||
                              level.map.at({x + 1, y}) == level::tile::low_cover;
            level.things.for_each_near(centre, 1, [&](level::thing_id) { is_notable = true; });
            if (is_notable) {
                landmarks.push_back(centre);
            }
        }
    }
    std::map<std::string_view, std::vector<vec2>> by_type;
    for (const level::thing_placement& each : level.things.placed) {
        by_type[level.things.specs[each.spec].kinds.front()].push_back(each.at);
    }
    for (auto& [type, places] : by_type) {
        things.push_back(std::move(places));
    }
    for (const expectation& expected : hunted.expectations) {
        for (const clause& step : expected.steps) {
            add_named_places(step, floor, named);
        }
        for (const auto* other : {&expected.since, &expected.during}) {
            if (*other) {
                add_named_places(**other, floor, named);
            }
        }
    }
}

vec2 hunting_ground::tidied(vec2 point) const {
    const auto tidy = [](float part, int size) {
        return std::clamp(std::round(part * 2) / 2, 0.0F, static_cast<float>(size - 1)) + 0.0F;
    };
    return {tidy(point.x, land->width()), tidy(point.y, land->height())};
}

vec2 hunting_ground::standing_place(vec2 point) const {
    const vec2 wanted = tidied(point);
    const bool has_room =
        std::ranges::all_of(std::array{vec2{-1, -1}, vec2{-1, 1}, vec2{1, -1}, vec2{1, 1}}, [&](vec2 corner) {
            return is_floor[land->cell_of(nav::tile_of(wanted + corner * 0.25F))];
        });
    return has_room ? wanted
                    : std::ranges::min(floor, {}, [&](vec2 each) { return distance_squared(each, point); });
}

} // namespace vigil::testing
