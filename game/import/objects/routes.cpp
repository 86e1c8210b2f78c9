#include "game/import/objects/routes.hpp"

#include "game/import/objects/object_fields.hpp"

#include <map>

namespace vigil::importer {
namespace {

using outline = tiled_object::outline;

/// A property that means a line, or the objects to walk between.
const tiled_object* named_route(const tiled_object& walker, std::deque<tiled_object>& kept, placing& ground) {
    for (const std::string_view name : {"route", "patrol", "path"}) {
        const json::value property = walker.properties[name];
        const json::array meant = property.is_array() ? property.items() : json::array{property};
        tiled_object joined{.is = outline::polygon};
        for (const json::value& each : meant) {
            const tiled_object* stop = ground.object_meant_by(each);
            if (stop != nullptr && stop->is_line() && meant.size() == 1) {
                return stop;
            }
            if (stop != nullptr) {
                joined.points.push_back(spot_of(*stop));
                ground.used.insert(stop);
            } else if (!text_of(each).empty() && text_of(each) != "0") {
                ground.misfits.emplace(name);
            }
        }
        if (!joined.points.empty()) {
            return &kept.emplace_back(std::move(joined));
        }
    }
    return nullptr;
}

/// Each goes to the nearest NPC with no route that stands by one of its points, or else to a new guard.
void give_out_spare_routes(std::vector<npc_object>& npcs, placing& ground) {
    std::multimap<std::pair<int, int>, std::size_t> idle;
    for (std::size_t index = 0; index < npcs.size(); ++index) {
        if (const level::cell at = ground.position_of(*npcs[index].object); npcs[index].route == nullptr) {
            idle.emplace(std::pair(at.x, at.y), index);
        }
    }
    for (const tiled_object* line : ground.objects) {
        if ((line->is != outline::polyline && !is_called_route(*line)) || !ground.used.insert(line).second) {
            continue;
        }
        constexpr int reach = 3;
        auto nearest = idle.end();
        int least = reach * reach + 1;
        for (const vec2 point : line->points) {
            const level::cell at = ground.cell_of(point);
            for (int x = -reach; x <= reach; ++x) {
                for (int y = -reach; y <= reach; ++y) {
                    const auto found = x * x + y * y < least ? idle.find({at.x + x, at.y + y}) : idle.end();
                    least = found != idle.end() ? x * x + y * y : least;
                    nearest = found != idle.end() ? found : nearest;
                }
            }
        }
        if (nearest == idle.end()) {
            npcs.push_back({line, "guard", line});
        } else {
            npcs[nearest->second].route = line;
            idle.erase(nearest);
        }
    }
}

} // namespace

bool is_called_route(const tiled_object& object) {
    return object.is_line() && called(object, {"route", "patrol", "path"});
}

void give_out_routes(std::vector<npc_object>& npcs, std::deque<tiled_object>& joined, placing& ground) {
    for (npc_object& each : npcs) {
        each.route = each.object->is_line() ? each.object : named_route(*each.object, joined, ground);
        ground.used.insert(each.route);
    }
    give_out_spare_routes(npcs, ground);
}

void add_route(json::value& written, const tiled_object& line, level::cell start, placing& ground) {
    json::array stops;
    for (const vec2 point : line.points) {
        const auto at = ground.settle(ground.cell_of(point), start);
        ground.lost_waypoints += at ? 0 : 1;
        if (at && (stops.empty() || stops.back() != level::centre_of(*at))) {
            stops.emplace_back(level::centre_of(*at));
        }
    }
    const bool is_closed = stops.size() > 1 && stops.front() == stops.back();
    if (is_closed) {
        stops.pop_back();
    }
    if (!stops.empty()) {
        written.set("patrol", stops);
    }
    if (stops.size() > 2 && !is_closed && line.is == outline::polyline) {
        written.set("route", "back_and_forth");
    }
}

} // namespace vigil::importer
