#include "game/import/tiled_objects.hpp"

#include "game/import/tiled_file.hpp"
#include "game/level/angles.hpp"

#include <vigil/json/write.hpp>

namespace vigil::importer {
namespace {

using outline = tiled_object::outline;

constexpr json::range any_id{0, std::numeric_limits<std::uint32_t>::max()};

std::uint32_t read_id(const json::reader& id) {
    return static_cast<std::uint32_t>(id.integer(any_id).value_or(0));
}

/// Tiled 1.9 alone writes "class".
std::string type_of(const json::value& written) {
    return written["type"].string().empty() ? written["class"].string() : written["type"].string();
}

vec2 anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return tileset{}.anchor;
    }
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5F,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5F};
}

struct found_tile {
    const tileset* set = nullptr;
    const tiled_tile* tile = nullptr;
};

found_tile find_tile(const std::map<std::uint32_t, tileset>& tilesets, std::uint32_t global_id) {
    const std::uint32_t id = global_id & tile_id_bits;
    const auto after = tilesets.upper_bound(id);
    if (after == tilesets.begin()) {
        return {};
    }
    const auto& [first_id, set] = *std::prev(after);
    const auto tile = set.tiles->find(id - first_id);
    return {&set, tile == set.tiles->end() ? nullptr : &tile->second};
}

/// Relative to the object's position, before it is turned.
void read_outline(const json::reader& written, found_tile shown, tiled_object& object) {
    if (written["polygon"] || written["polyline"]) {
        object.is = written["polygon"] ? outline::polygon : outline::polyline;
        for (const json::reader& point :
             written[object.is == outline::polygon ? "polygon" : "polyline"].items()) {
            object.points.push_back(read_pair(point, "x", "y"));
        }
        if (!object.points.empty()) {
            return;
        }
    }
    const vec2 size = read_pair(written, "width", "height");
    const vec2 anchor = shown.set != nullptr ? shown.set->anchor : written["gid"] ? tileset{}.anchor : vec2{};
    const vec2 low =
        (shown.set != nullptr ? shown.set->offset : vec2{}) - vec2{size.x * anchor.x, size.y * anchor.y};
    object.points = {low, low + vec2{size.x, 0}, low + size, low + vec2{0, size.y}};
    object.is = written["text"]                                      ? outline::text
                : written.raw()["point"].boolean() || size == vec2{} ? outline::point
                : written.raw()["ellipse"].boolean()                 ? outline::ellipse
                                                                     : outline::rectangle;
}

} // namespace

const tiled_tile* tiled_map::tile(std::uint32_t global_id) const {
    return find_tile(tilesets, global_id).tile;
}

vec2 read_pair(const json::reader& holder, std::string_view x, std::string_view y, vec2 fallback) {
    return {static_cast<float>(holder[x].number(any_pixels).value_or(fallback.x)),
            static_cast<float>(holder[y].number(any_pixels).value_or(fallback.y))};
}

property_map read_properties(const json::reader& holder) {
    property_map properties;
    const auto add = [&](const std::string& name, const json::value& written) {
        properties[json::lower_case(name)] =
            written.is_string() ? written.string() : json::to_compact(written);
    };
    const json::value& written = holder.raw()["properties"];
    for (const json::value& each : written.items()) {
        add(each["name"].string(), each["value"]);
    }
    // Before Tiled 1.2 they were an object.
    for (const json::member& each : written.members()) {
        add(each.key, each.value);
    }
    return properties;
}

std::optional<bool> solid_by_properties(const property_map& properties) {
    std::optional<bool> solid;
    for (const std::string_view name : {"solid", "collides", "collision"}) {
        if (const auto found = properties.find(name); found != properties.end()) {
            solid = solid.value_or(false) || json::same_name(found->second, "true") || found->second == "1";
        }
    }
    return solid;
}

tileset object_reader::read_tileset_body(const json::reader& written) {
    tileset set{.anchor = anchor_of(written.raw()["objectalignment"].string()),
                .offset = read_pair(written["tileoffset"], "x", "y")};
    const vec2 usual_size = read_pair(written, "tilewidth", "tileheight", map_.tile_size);
    std::map<std::uint32_t, tiled_tile> tiles;
    const auto read_tile = [&](const json::reader& each, std::uint32_t id) {
        tiled_tile& tile = tiles[id];
        tile.type = type_of(each.raw());
        tile.solid = solid_by_properties(read_properties(each));
        tile.size =
            read_pair(each, "width", "height", read_pair(each, "imagewidth", "imageheight", usual_size));
        tile.offset = set.offset;
        for (const json::reader& shape : each["objectgroup"]["objects"].items()) {
            tile.shapes.push_back(read_object(shape, {}));
        }
        std::erase_if(tile.shapes, [](const tiled_object& shape) { return shape.is >= outline::point; });
    };
    in_tileset_ = true;
    if (written["tiles"].raw().is_object()) {
        written["tiles"].error("this tileset is in the JSON format from before Tiled 1.2",
                               "save it again in a newer Tiled");
    } else {
        for (const json::reader& each : written["tiles"].items()) {
            read_tile(each, read_id(each.required("id")));
        }
    }
    in_tileset_ = false;
    set.tiles = std::make_shared<const std::map<std::uint32_t, tiled_tile>>(std::move(tiles));
    return set;
}

tileset object_reader::read_tileset(const json::reader& entry) {
    const auto file = entry["source"].path();
    if (!file) {
        return read_tileset_body(entry);
    }
    const auto [known, is_new] = tileset_files_.try_emplace(*file);
    if (is_new) {
        try {
            const json::document parsed = parse_tiled_file(json::disk().read(*file), *file);
            known->second = read_tileset_body(json::reader(parsed, entry.problems()));
        } catch (const json::file_error& failure) {
            known->second.failure = failure.what();
        }
    }
    return known->second;
}

const object_reader::object_template& object_reader::find_template(const json::reader& path) {
    const std::filesystem::path file = path.path().value_or("");
    const auto [known, is_new] = templates_.try_emplace(file);
    if (is_new) {
        try {
            const json::document parsed = parse_tiled_file(json::disk().read(file), file);
            const json::reader written(parsed, path.problems());
            known->second.object = written.required("object").raw();
            known->second.properties = read_properties(written["object"]);
            if (const json::reader set = written["tileset"]) {
                known->second.tilesets[read_id(set["firstgid"])] = read_tileset(set);
            }
        } catch (const json::file_error& failure) {
            map_.lost_templates.emplace_back(failure.what());
        }
    }
    return known->second;
}

tiled_object object_reader::read_object(const json::reader& own, vec2 offset) {
    tiled_object object{.properties = read_properties(own)};
    json::value merged = own.raw();
    const auto* tilesets = &map_.tilesets;
    if (own["template"] && !in_tileset_) {
        const object_template& base = find_template(own["template"]);
        for (const json::member& inherited : base.object.members()) {
            if (merged.find(inherited.key) == nullptr) {
                merged.set(inherited.key, inherited.value);
            }
        }
        object.properties.insert(base.properties.begin(), base.properties.end());
        tilesets = own["gid"] ? tilesets : &base.tilesets;
    }
    const json::reader written(merged, own.where(), own.problems());
    const found_tile shown = written["gid"] ? find_tile(*tilesets, read_id(written["gid"])) : found_tile{};
    object.id = read_id(written["id"]);
    object.name = merged["name"].string();
    object.type = type_of(merged);
    if (shown.tile != nullptr) {
        object.type = object.type.empty() ? shown.tile->type : object.type;
        object.has_solid_tile = shown.tile->solid.value_or(!shown.tile->shapes.empty());
    }
    object.degrees = static_cast<float>(written["rotation"].number({-1e6, 1e6}).value_or(0));
    read_outline(written, shown, object);
    const vec2 position = read_pair(written, "x", "y") + offset;
    const vec2 across = direction_of(to_radians(object.degrees));
    for (vec2& point : object.points) {
        point = position + turned_by(point, across);
    }
    return object;
}

} // namespace vigil::importer
