#include "game/import/objects/things.hpp"

#include "game/import/objects/object_fields.hpp"
#include "game/level/reading/shapes.hpp"
#include "game/level/things.hpp"

#include <algorithm>
#include <map>

namespace vigil::importer {
namespace {

/// By its class alone, since other games' maps are full of objects with such names.
std::optional<std::string_view> thing_type_of(const tiled_object& object, const options& chosen) {
    const auto found = called({.type = object.type}, chosen.thing_types);
    return found ? std::optional<std::string_view>(chosen.thing_types[*found]) : std::nullopt;
}

/// All but `works`.
void add_thing_fields(const tiled_object& object, json::value& thing, placing& ground) {
    static const std::vector<json::field> fields = [] {
        std::vector<json::field> taken = level::thing_type_shape().fields;
        const json::name_list wanted{"key",  "locked", "on",        "open", "light",
                                     "look", "scale",  "objective", "note"};
        std::erase_if(taken,
                      [&](const json::field& each) { return std::ranges::count(wanted, each.name) == 0; });
        return taken;
    }();
    if (object.degrees != 0) {
        thing.set("facing", object.degrees);
    }
    copy_fields(object, fields, thing, ground.misfits);
    copy_tint(object, thing, ground.misfits);
    if (thing["type"] != "door") {
        copy_faction(object, thing, ground.result.factions, ground.misfits);
    }
    if (thing["type"] == "key" && thing.find("key") == nullptr) {
        thing.set("key", object.name.empty() ? "key" : object.name);
    }
}

/// A door may be cut into a wall. What the player must reach goes on the player's floor.
std::optional<level::cell> place_of_thing(const tiled_object& object, std::string_view type,
                                          placing& ground) {
    const level::cell wanted = ground.position_of(object);
    const level::cell start = level::cell_at(ground.result.player);
    const auto at = type == "door"                          ? std::optional(wanted)
                    : type == "exit" || type == "objective" ? ground.settle(wanted, start)
                                                            : ground.settle(wanted);
    const bool fills_its_tile = type == "door" || type == "crate";
    return at && ground.result.map.contains(*at) &&
                   (!fills_its_tile || (*at != start && ground.taken.emplace(at->x, at->y).second))
               ? at
               : std::nullopt;
}

} // namespace

void place_things(const options& chosen, placing& ground) {
    json::array& things = ground.result.things;
    std::vector<const tiled_object*> objects;
    std::map<const tiled_object*, std::string> names;
    std::set<std::string> given;
    for (const tiled_object* object : ground.objects) {
        const auto type = ground.used.contains(object) ? std::nullopt : thing_type_of(*object, chosen);
        const auto at = type && things.size() < level::max_listed_things
                            ? place_of_thing(*object, *type, ground)
                            : std::nullopt;
        if (at) {
            const std::string& name = names[object] = ground.unused_name(*object, *type, given);
            things.emplace_back(json::object{{"name", name}, {"type", *type}, {"at", level::centre_of(*at)}});
            add_thing_fields(*object, things.back(), ground);
            objects.push_back(object);
            ground.used.insert(object);
        }
    }
    for (std::size_t index = 0; index < things.size(); ++index) {
        json::array worked;
        for (const json::value& each : items_of(objects[index]->properties["works"])) {
            if (const tiled_object* meant = ground.object_meant_by(each);
                names.contains(meant) && meant != objects[index]) {
                worked.emplace_back(names[meant]);
            } else if (text_of(each) != "0") {
                ground.misfits.emplace("works");
            }
        }
        if (!worked.empty()) {
            things[index].set("works", worked);
        }
    }
    if (!things.empty()) {
        ground.result.report.push_back("Things: " + std::to_string(things.size()) + ".");
    }
}

void place_areas(placing& ground) {
    level::tile_map& tiles = ground.result.map;
    std::set<std::string> given;
    for (const tiled_object* object : ground.objects) {
        const auto kind = object->is == tiled_object::outline::box
                              ? called({.type = object->type}, {"area", "shadow"})
                              : std::nullopt;
        if (!kind || ground.used.contains(object)) {
            continue;
        }
        const auto [left, right] = std::ranges::minmax(object->points, {}, &vec2::x);
        const auto [top, bottom] = std::ranges::minmax(object->points, {}, &vec2::y);
        const vec2 inset = ground.map.tile_size * 0.499F;
        level::cell first = ground.cell_of(vec2{left.x, top.y} + inset);
        level::cell last = ground.cell_of(vec2{right.x, bottom.y} - inset);
        first = {std::max(first.x, 0), std::max(first.y, 0)};
        last = {std::min(last.x, tiles.width() - 1), std::min(last.y, tiles.height() - 1)};
        if (first.x > last.x || first.y > last.y) {
            continue;
        }
        ground.used.insert(object);
        if (*kind == 0) {
            ground.result.areas.set(ground.unused_name(*object, "area", given),
                                    json::array{level::centre_of(first), level::centre_of(last)});
        }
        for (int y = first.y; y <= last.y && *kind == 1; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                tiles.set({x, y},
                          tiles.at({x, y}) == level::tile::floor ? level::tile::shadow : tiles.at({x, y}));
            }
        }
    }
}

} // namespace vigil::importer
