#include "game/import/objects/placing.hpp"

#include "game/import/words.hpp"

#include <vigil/text.hpp>

#include <fmt/format.h>

namespace vigil::importer {

std::string label_of(const tiled_object& object) {
    return !object.type.empty() ? object.type : !object.name.empty() ? object.name : "unnamed";
}

vec2 spot_of(const tiled_object& object) {
    return object.is_line() ? object.points[0] : (object.points[0] + object.points[2]) / 2;
}

placing::placing(const tiled_map& from, layout& onto) : map(from), result(onto.result), floor(result.map) {
    for (const tiled_layer& layer : map.layers) {
        for (const tiled_object& object : layer.objects) {
            if (onto.walls.contains(&object)) {
                continue;
            }
            objects.push_back(&object);
            by_id_.try_emplace(std::to_string(object.id), &object);
            // A route is often named as the one who walks it.
            const tiled_object*& named = by_name_[object.name];
            named = named == nullptr || (!named->is_line() && object.is_line()) ? &object : named;
        }
    }
}

level::cell placing::cell_of(vec2 pixel) const {
    return level::cell_at(vec2{pixel.x / map.tile_size.x - 0.5F, pixel.y / map.tile_size.y - 0.5F}) -
           result.origin;
}

std::optional<level::cell> placing::settle(level::cell wanted, std::optional<level::cell> from) {
    const auto found = floor.nearest(wanted, from);
    moved_ += found && *found != wanted ? 1 : 0;
    return found;
}

const tiled_object* placing::object_meant_by(const json::value& property) const {
    const std::string key = text_of(property);
    if (const auto named = by_name_.find(key);
        property.is_string() && !key.empty() && named != by_name_.end()) {
        return named->second;
    }
    const auto found = by_id_.find(key);
    return found != by_id_.end() && key != "0" ? found->second : nullptr;
}

std::string placing::unused_name(const tiled_object& object, std::string_view type,
                                 std::set<std::string>& given) {
    const std::string stem = object.name.empty() ? std::string(type) : object.name;
    std::string name = stem;
    while (!given.insert(name).second) {
        name = stem + std::to_string(++repeats_[stem] + 1);
    }
    return name;
}

void placing::report() {
    std::vector<std::string>& lines = result.report;
    if (moved_ > 0) {
        lines.push_back(
            fmt::format("Moved to the nearest floor that can be reached: {}.", counted(moved_, "position")));
    }
    if (lost_waypoints > 0) {
        lines.push_back(fmt::format("Left out, as out of reach: {}.", counted(lost_waypoints, "waypoint")));
    }
    if (!misfits.empty()) {
        lines.push_back("Left out, as a level cannot take their values: some properties named " +
                        quoted_list(misfits) + ".");
    }
    std::erase_if(objects, [&](const tiled_object* object) { return used.contains(object); });
    std::set<std::string> labels;
    for (const tiled_object* object : objects) {
        labels.insert(label_of(*object));
    }
    if (!objects.empty()) {
        lines.push_back(fmt::format("Left out, as no player, NPC or route on floor: {} ({}).",
                                    counted(objects.size(), "object"), quoted_list(labels)));
    }
}

} // namespace vigil::importer
