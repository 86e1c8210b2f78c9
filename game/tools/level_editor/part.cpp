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

bool exists(const level::definition& level, const level_part& part) {
    switch (part.is) {
    case level_part::kind::npc:
        return part.npc < level.npcs.size();
    case level_part::kind::waypoint:
        return part.npc < level.npcs.size() && part.stop < level.npcs[part.npc].patrol.size();
    case level_part::kind::tile:
        return level.map.at(part.at) >= level::tile::low_cover || place_at(level, part.at) != nullptr;
    default:
        return true;
    }
}

std::optional<vec2> position_of(const level::definition& level, const level_part& part) {
    vec2 at = level::nowhere;
    switch (exists(level, part) ? part.is : level_part::kind::level) {
    case level_part::kind::level:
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
    const level_part tile = level_part::of_tile(level::cell_at(point));
    return nearest.found() == level_part{} && exists(level, tile) ? tile : nearest.found();
}

level_part part_named_by(const json::diagnostic& problem) {
    const std::vector<json::path_step>& steps = problem.where.steps;
    const auto is_field = [&](std::size_t step, std::string_view name) {
        const auto* const field = step < steps.size() ? std::get_if<std::string>(&steps[step]) : nullptr;
        return field != nullptr && json::same_name(*field, name);
    };
    const auto item = [&](std::size_t step) {
        return step < steps.size() ? std::get_if<std::size_t>(&steps[step]) : nullptr;
    };
    if (is_field(0, "map") && item(1) != nullptr && item(2) != nullptr) {
        return level_part::of_tile({static_cast<int>(*item(2)), static_cast<int>(*item(1))});
    }
    if (is_field(0, "npcs") && item(1) != nullptr) {
        return is_field(2, "patrol") && item(3) != nullptr ? level_part::of_waypoint(*item(1), *item(3))
                                                           : level_part::of_npc(*item(1));
    }
    return is_field(0, "player") ? level_part::the_player() : level_part{};
}

} // namespace vigil::tools
