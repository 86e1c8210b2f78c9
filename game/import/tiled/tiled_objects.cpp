#include "game/import/tiled/tiled_objects.hpp"

#include "game/import/tiled/tiled_file.hpp"
#include "game/level/angles.hpp"
#include "game/level/text.hpp"

#include <algorithm>
#include <limits>

namespace vigil::importer {
namespace {

using outline = tiled_object::outline;

constexpr json::range any_id{0, std::numeric_limits<std::uint32_t>::max()};

std::uint32_t read_id(const json::reader& id) {
    return static_cast<std::uint32_t>(id.integer(any_id).value_or(0));
}

/// Tiled takes a length of 0 as one that was not given.
vec2 size_or(vec2 size, vec2 fallback) {
    return {size.x != 0 ? size.x : fallback.x, size.y != 0 ? size.y : fallback.y};
}

/// An image is never under a pixel, so it can be divided by.
vec2 read_image_size(const json::reader& holder, std::string_view x, std::string_view y, vec2 fallback) {
    const vec2 size = read_pair(holder, x, y);
    return {size.x >= 1 ? size.x : fallback.x, size.y >= 1 ? size.y : fallback.y};
}

vec2 anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return tiled_tile{}.anchor;
    }
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5F,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5F};
}

bool has_shape(const json::value& written) {
    return written["polygon"].is_array() || written["polyline"].is_array() || written["ellipse"].boolean() ||
           written["capsule"].boolean() || written["point"].boolean() || !written["text"].is_null();
}

/// Relative to the object's position, before it is turned.
void read_outline(const json::reader& written, vec2 size, tiled_object& object) {
    const json::value& raw = written.raw();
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
    object.points = corners_of(size);
    object.is = written["text"]                            ? outline::text
                : raw["point"].boolean() || size == vec2{} ? outline::point
                                                           : outline::box;
    if (raw["ellipse"].boolean()) {
        object.rounding = {1, 1};
    } else if (raw["capsule"].boolean() && size.x != 0 && size.y != 0) {
        const float shorter = std::min(std::abs(size.x), std::abs(size.y));
        object.rounding = {shorter / std::abs(size.x), shorter / std::abs(size.y)};
    }
}

} // namespace

vec2 read_pair(const json::reader& holder, std::string_view x, std::string_view y, vec2 fallback) {
    return {static_cast<float>(holder[x].number(any_pixels).value_or(fallback.x)),
            static_cast<float>(holder[y].number(any_pixels).value_or(fallback.y))};
}

void object_reader::read_tile(const json::reader& written, tiled_tile& tile, tileset& set) {
    tile.type = class_of(written.raw());
    tile.properties.inherit(project_.read(written.raw()["properties"]));
    // Before Tiled 1.1 the group of a tile's shapes could have properties, which are now the tile's.
    tile.properties.inherit(project_.read(written.raw()["objectgroup"]["properties"]));
    tile.size = read_image_size(written, "width", "height",
                                read_image_size(written, "imagewidth", "imageheight", tile.size));
    for (const json::reader& each : written["objectgroup"]["objects"].items()) {
        tiled_object shape = read_object(each, {});
        if (!shape.failure.empty()) {
            set.failure = shape.failure;
        } else if (shape.has_extent()) {
            tile.shapes.push_back(std::move(shape));
        }
    }
}

void object_reader::read_tileset_body(const json::reader& written, tileset& set) {
    const json::value& raw = written.raw();
    set.plain.size = read_image_size(written, "tilewidth", "tileheight", map_.tile_size);
    set.plain.offset = read_pair(written["tileoffset"], "x", "y");
    set.plain.anchor = anchor_of(raw["objectalignment"].string());
    set.plain.fills_cell = raw["tilerendersize"].string() == "grid";
    set.plain.keeps_aspect = raw["fillmode"].string() == "preserve-aspect-fit";
    const auto tile_with = [&](std::uint32_t id) -> tiled_tile& {
        return set.tiles.try_emplace(id, set.plain).first->second;
    };
    // Before Tiled 1.2 tiles were keyed by their ids, and their properties were kept apart.
    const auto keyed_tile = [&](const json::reader& member) -> tiled_tile& {
        const auto id = level::number_in<std::uint32_t>(member.key());
        if (!id) {
            member.error(json::quote(member.key()) + " is not a tile's id");
        }
        return tile_with(id.value_or(0));
    };
    for (const json::reader& each : written["tileproperties"].members()) {
        keyed_tile(each).properties = project_.read(each.raw());
    }
    in_tileset_ = true;
    const bool is_keyed = raw["tiles"].is_object();
    for (const json::reader& each : is_keyed ? written["tiles"].members() : written["tiles"].items()) {
        read_tile(each, is_keyed ? keyed_tile(each) : tile_with(read_id(each.required("id"))), set);
    }
    in_tileset_ = false;
    for (auto& [id, tile] : set.tiles) {
        tile.own_properties = tile.properties;
        tile.properties.inherit(project_.defaults(tile.type, "tile"));
    }
}

const tileset& object_reader::read_tileset(const json::reader& entry) {
    const auto file = entry["source"].path();
    if (file && tileset_files_.contains(*file)) {
        return *tileset_files_.at(*file);
    }
    tileset& set = *map_.tilesets.emplace_back(std::make_unique<tileset>());
    set.plain.size = map_.tile_size;
    if (!file) {
        read_tileset_body(entry, set);
        return set;
    }
    tileset_files_[*file] = &set;
    std::string text;
    try {
        text = json::disk().read(*file);
    } catch (const json::file_error& failure) {
        set.failure = failure.what();
        return set;
    }
    const json::document parsed = parse_tiled_file(text, *file);
    read_tileset_body(json::reader(parsed, entry.problems()), set);
    return set;
}

object_reader::object_template& object_reader::find_template(const json::reader& path) {
    const std::filesystem::path file = path.path().value_or("");
    const auto [known, is_new] = templates_.try_emplace(file);
    object_template& found = known->second;
    if (is_new) {
        try {
            found.parsed = parse_tiled_file(json::disk().read(file), file);
        } catch (const json::file_error& failure) {
            found.failure = map_.lost_templates.emplace_back(failure.what());
            return found;
        }
        const json::reader object = json::reader(found.parsed, path.problems()).required("object");
        found.properties = project_.read(object.raw()["properties"]);
    }
    return found;
}

const tileset_index& object_reader::tilesets_of(object_template& base, json::diagnostics& problems) {
    if (!base.tilesets) {
        tileset_index index;
        if (const json::reader set = json::reader(base.parsed, problems)["tileset"]) {
            index[read_id(set["firstgid"])] = &read_tileset(set);
        }
        base.tilesets = std::move(index);
    }
    return *base.tilesets;
}

/// After its own and its template's come its tile's, and then its class's.
void object_reader::inherit_properties(tiled_object& object) {
    object.own_properties = object.properties;
    if (object.tile == nullptr) {
        object.properties.inherit(project_.defaults(object.type, "object"));
        object.own_properties = object.properties;
        return;
    }
    object.type = object.type.empty() ? object.tile->type : object.type;
    object.properties.inherit(object.tile->own_properties);
    object.properties.inherit(project_.defaults(object.type, "object"));
    if (object.type == object.tile->type) {
        object.properties.inherit(project_.defaults(object.type, "tile"));
    }
}

tiled_object object_reader::read_object(const json::reader& own, vec2 offset) {
    tiled_object object{.id = read_id(own["id"]), .properties = project_.read(own.raw()["properties"])};
    object_template none;
    object_template& base = own["template"] ? find_template(own["template"]) : none;
    object.failure = base.failure;
    object.properties.inherit(base.properties);

    // An instance takes each of these whole from its template, unless it has its own.
    const json::reader inherited = own["template"] && base.parsed.root.is_object()
                                       ? json::reader(base.parsed, own.problems())["object"]
                                       : own;
    const auto from = [&](bool is_own) -> const json::reader& { return is_own ? own : inherited; };
    object.name = from(!own.raw()["name"].string().empty()).raw()["name"].string();
    object.type = class_of(from(!class_of(own.raw()).empty()).raw());
    const json::reader rotation = from(static_cast<bool>(own["rotation"]))["rotation"];
    object.degrees = static_cast<float>(rotation.number({-1e6, 1e6}).value_or(0));
    const vec2 own_size = read_pair(own, "width", "height");
    const vec2 size = read_pair(from(own_size.x > 0 && own_size.y > 0), "width", "height");
    const bool has_own_tile = read_id(own["gid"]) != 0;
    const std::uint32_t global_id = read_id(from(has_own_tile)["gid"]);

    const vec2 across = direction_of(to_radians(object.degrees));
    object.frame = {read_pair(own, "x", "y") + offset, across, perpendicular(across)};
    if ((global_id & tile_id_bits) != 0 && !in_tileset_) {
        const tiled_tile* tile =
            find_tile(has_own_tile ? map_.first_ids : tilesets_of(base, own.problems()), global_id);
        const tiled_tile unknown{.size = map_.tile_size};
        const tiled_tile& shown = tile != nullptr ? *tile : unknown;
        const vec2 box = size_or(size, shown.size);
        const vec2 corner{-box.x * shown.anchor.x, -box.y * shown.anchor.y};
        object.tile = tile;
        object.frame = object.frame.after(shown.drawn_in(corner, box, global_id));
        object.points = corners_of(shown.size);
    } else {
        read_outline(from(has_shape(own.raw())), size, object);
    }
    for (vec2& point : object.points) {
        point = object.frame(point);
    }
    inherit_properties(object);
    return object;
}

} // namespace vigil::importer
