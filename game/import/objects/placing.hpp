#pragma once

#include "game/import/objects/open_areas.hpp"
#include "game/import/walls.hpp"

#include <set>
#include <unordered_map>

namespace vigil::importer {

/// Its class, or else its name.
std::string label_of(const tiled_object& object);

/// The middle of a shape, or the start of a line, in pixels.
vec2 spot_of(const tiled_object& object);

/// What the placing of actors, routes, things and areas shares: the map's objects, and the floor to put them
/// on.
class placing {
public:
    placing(const tiled_map& from, layout& onto);

    level::cell cell_of(vec2 pixel) const;
    level::cell position_of(const tiled_object& object) const { return cell_of(spot_of(object)); }
    /// As `open_areas::nearest`, and counts those that it moves.
    std::optional<level::cell> settle(level::cell wanted, std::optional<level::cell> from = std::nullopt);
    /// A reference to an object is its id, with 0 for none. Text is a name first.
    const tiled_object* object_meant_by(const json::value& property) const;
    /// Adds it to `given`.
    std::string unused_name(const tiled_object& object, std::string_view type, std::set<std::string>& given);
    /// Of what was moved or left out.
    void report();

    const tiled_map& map;
    imported_map& result;
    const open_areas floor;
    /// All that are not walls, in the file's order.
    std::vector<const tiled_object*> objects;
    std::set<const tiled_object*> used;
    /// The tiles on which an NPC starts, or a door or a crate stands.
    std::set<std::pair<int, int>> taken;
    /// The names of properties whose values a level cannot take.
    std::set<std::string> misfits;
    std::size_t lost_waypoints = 0;

private:
    std::unordered_map<std::string, const tiled_object*> by_name_;
    std::unordered_map<std::string, const tiled_object*> by_id_;
    std::unordered_map<std::string, int> repeats_;
    std::size_t moved_ = 0;
};

} // namespace vigil::importer
