#include "game/tools/level_editor/part.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr float pick_radius = 0.5F;

/// Keeps the nearest of the parts that are offered, the first of equals.
class nearest_part {
public:
    explicit nearest_part(vec2 point) : point_(point) {}

    void offer(const level_part& part, vec2 at) {
        if (distance(at, point_) < distance_) {
            distance_ = distance(at, point_);
            found_ = part;
        }
    }
    void offer_route(const level::definition& level, std::size_t npc) {
        for (std::size_t stop = 0; stop < level.npcs[npc].patrol.size(); ++stop) {
            offer(level_part::of_waypoint(npc, stop), level.npcs[npc].patrol[stop].at);
        }
    }
    const level_part& found() const { return found_; }

private:
    vec2 point_;
    float distance_ = pick_radius;
    level_part found_;
};

} // namespace

const level::place* place_at(const level::definition& level, level::cell at) {
    const auto found = std::find_if(level.places.begin(), level.places.end(),
                                    [&](const level::place& each) { return each.at == at; });
    return found == level.places.end() ? nullptr : &*found;
}

std::size_t listed_count(const level::definition& level) {
    const level::thing_table& things = level.things;
    const auto last = things.placed.empty() ? std::nullopt : things.specs[things.placed.back().spec].listed;
    return last ? *last + 1 : 0;
}

level::thing_id listed_thing(const level::definition& level, std::size_t item) {
    return static_cast<level::thing_id>(level.things.placed.size() - listed_count(level) + item);
}

bool exists(const level::definition& level, const level_part& part) {
    switch (part.is) {
    case level_part::kind::npc:
        return part.npc < level.npcs.size();
    case level_part::kind::waypoint:
        return part.npc < level.npcs.size() && part.stop < level.npcs[part.npc].patrol.size();
    case level_part::kind::tile:
        return level.map.at(part.at) >= level::tile::low_cover || place_at(level, part.at) != nullptr;
    case level_part::kind::thing:
        return part.item < listed_count(level);
    case level_part::kind::area:
        return part.item < level.areas.size();
    default:
        return true;
    }
}

std::optional<vec2> position_of(const level::definition& level, const level_part& part) {
    vec2 at = level::nowhere;
    switch (exists(level, part) ? part.is : level_part::kind::level) {
    case level_part::kind::level:
    case level_part::kind::director:
        break;
    case level_part::kind::thing:
        at = level.things.place_of(listed_thing(level, part.item));
        break;
    case level_part::kind::area:
        at = level.areas[part.item].middle();
        break;
    case level_part::kind::player:
        at = level.player.at;
        break;
    case level_part::kind::npc:
        at = level.npcs[part.npc].at;
        break;
    case level_part::kind::waypoint:
        at = level.npcs[part.npc].patrol[part.stop].at;
        break;
    case level_part::kind::tile:
        at = level::centre_of(part.at);
        break;
    }
    return at == level::nowhere ? std::nullopt : std::optional(at);
}

std::optional<float> heading_of(const level::definition& level, const level_part& part) {
    switch (exists(level, part) ? part.is : level_part::kind::level) {
    case level_part::kind::player:
        return level.player.facing;
    case level_part::kind::npc:
        return level.npcs[part.npc].facing;
    case level_part::kind::waypoint:
        return level.npcs[part.npc].patrol[part.stop].look;
    case level_part::kind::thing:
        return level.things.spec_of(listed_thing(level, part.item)).facing;
    default:
        return std::nullopt;
    }
}

level_part part_at(const level::definition& level, vec2 point, const level_part& selected) {
    nearest_part nearest(point);
    nearest.offer(level_part::the_player(), level.player.at);
    for (std::size_t npc = 0; npc < level.npcs.size(); ++npc) {
        nearest.offer(level_part::of_npc(npc), level.npcs[npc].at);
    }
    if (selected.has_npc() && exists(level, selected)) {
        nearest.offer_route(level, selected.npc);
    }
    for (std::size_t npc = 0; npc < level.npcs.size(); ++npc) {
        nearest.offer_route(level, npc);
    }
    level.things.for_each_near(point, pick_radius, [&](level::thing_id each) {
        if (const auto item = level.things.spec_of(each).listed) {
            nearest.offer(level_part::of_thing(*item), level.things.place_of(each));
        }
    });
    const level::cell at = level::cell_at(point);
    if (nearest.found() != level_part{}) {
        return nearest.found();
    }
    // A listed door is also a tile of the loaded map, but not of the file's.
    for (const level::thing_id each : level.things.in_row(at, at.x)) {
        if (const auto item = level.things.spec_of(each).listed) {
            return level_part::of_thing(*item);
        }
    }
    if (exists(level, level_part::of_tile(at))) {
        return level_part::of_tile(at);
    }
    const auto area = std::ranges::find_if(level.areas, [&](const level::area& each) {
        return each.contains(point) &&
               (at.x == each.first.x || at.x == each.last.x || at.y == each.first.y || at.y == each.last.y);
    });
    return area == level.areas.end()
               ? level_part{}
               : level_part::of_area(static_cast<std::size_t>(area - level.areas.begin()));
}

level_part part_named_by(const json::diagnostic& problem) {
    const std::vector<json::path_step>& steps = problem.where.steps;
    const auto is_field = [&](std::size_t step, std::string_view name) {
        const auto* field = step < steps.size() ? std::get_if<std::string>(&steps[step]) : nullptr;
        return field != nullptr && json::same_name(*field, name);
    };
    const auto index = [&](std::size_t step) {
        return step < steps.size() ? std::get_if<std::size_t>(&steps[step]) : nullptr;
    };
    // A step into a row of the map is a column.
    if (is_field(0, "map") && index(1) != nullptr && index(2) != nullptr) {
        return level_part::of_tile({static_cast<int>(*index(2)), static_cast<int>(*index(1))});
    }
    if (is_field(0, "npcs") && index(1) != nullptr) {
        return is_field(2, "patrol") && index(3) != nullptr ? level_part::of_waypoint(*index(1), *index(3))
                                                            : level_part::of_npc(*index(1));
    }
    if (is_field(0, "things") && index(1) != nullptr) {
        return level_part::of_thing(*index(1));
    }
    return is_field(0, "player")     ? level_part::the_player()
           : is_field(0, "director") ? level_part::the_director()
                                     : level_part{};
}

} // namespace vigil::tools
