#include "game/import/tiled/tiled_map.hpp"

#include "game/import/blocking.hpp"
#include "game/import/refusal.hpp"
#include "game/import/tiled/tiled_objects.hpp"
#include "game/import/words.hpp"

#include <algorithm>

namespace vigil::importer {
namespace {

/// As many as 64 layers of the largest map have.
constexpr std::int64_t most_tiles = std::int64_t{64} * level::max_map_side * level::max_map_side;
constexpr json::range any_cells{-1e8, 1e8};

/// "Collision", "collisions" and "walls_blocking" do; "decor_nonblocking" and "no collision" do not.
bool name_says_solid(const std::string& name) {
    return mentions(name, {"collision", "collisions", "blocking"});
}

/// A project, or one level that it keeps in a file of its own.
bool is_from_ldtk(const json::value& root) {
    return root["__header__"]["app"].string() == "LDtk" || root.find("layerInstances") != nullptr ||
           (root.find("levels") != nullptr &&
            (root.find("defs") != nullptr || root.find("jsonVersion") != nullptr));
}

class layer_reader {
public:
    layer_reader(tiled_map& map, tiled_project& project, object_reader& objects)
        : map_(map), project_(project), objects_(objects) {}

    void read_layers(const json::reader& holder, const tiled_layer& group) {
        for (const json::reader& written : holder["layers"].items()) {
            tiled_layer layer = group;
            layer.names.push_back(written.raw()["name"].string());
            layer.offset += read_pair(written, "offsetx", "offsety");
            layer.type = written.raw()["class"].string();
            layer.properties = project_.read(written.raw()["properties"]);
            layer.properties.inherit(project_.defaults(layer.type, "layer"));
            layer.marked = marked_solid(layer.properties)
                               .value_or(group.marked || name_says_solid(layer.names.back()) ||
                                         name_says_solid(layer.type));
            layer.properties.inherit(group.properties);
            const auto type = written.required("type").choice(
                {"tilelayer", "objectgroup", "imagelayer", "group"}, "layer type");
            written.problems().throw_if_errors();
            if (!type || *type > static_cast<std::size_t>(tiled_layer::content::image)) {
                read_layers(written, layer);
                continue;
            }
            layer.holds = static_cast<tiled_layer::content>(*type);
            if (layer.holds == tiled_layer::content::tiles) {
                read_blocks(written, layer);
            }
            for (const json::reader& object : written["objects"].items()) {
                layer.objects.push_back(objects_.read_object(object, layer.offset));
            }
            map_.layers.push_back(std::move(layer));
        }
    }

private:
    void read_blocks(const json::reader& written, tiled_layer& layer) {
        layer.encoding = written["encoding"].string().value_or("csv");
        layer.compression = written["compression"].string().value_or("");
        // An infinite map's empty layer has no chunks.
        for (const json::reader& block : map_.infinite ? written["chunks"].items() : std::vector{written}) {
            const auto cells = [&](std::string_view name, int fallback) {
                return static_cast<int>(block[name].integer(any_cells).value_or(fallback));
            };
            const tile_block read{{cells("x", 0), cells("y", 0)},
                                  cells("width", map_.width),
                                  cells("height", map_.height),
                                  block.required("data")};
            written.problems().throw_if_errors();
            check_map_size(block.where(), read.width, read.height);
            tiles_ += std::int64_t{read.width} * read.height;
            if (tiles_ > most_tiles) {
                refuse(block.where(),
                       "the layers hold more tiles than the limit of 64 layers of 2048 × 2048");
            }
            layer.blocks.push_back(read);
        }
    }

    tiled_map& map_;
    tiled_project& project_;
    object_reader& objects_;
    std::int64_t tiles_ = 0;
};

} // namespace

placement tiled_tile::drawn_in(vec2 top_left, vec2 box, std::uint32_t global_id) const {
    vec2 scale{box.x / size.x, box.y / size.y};
    if (keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    vec2 centre = top_left + box / 2 + vec2{offset.x * scale.x, offset.y * scale.y};
    placement drawn{{}, {scale.x, 0}, {0, scale.y}};
    if ((global_id & flipped_diagonally) != 0) {
        // The box lies on its side, and still stands on its bottom left corner.
        drawn = {{}, {0, scale.x}, {scale.y, 0}};
        centre += vec2{1, 1} * ((box.y - box.x) / 2);
    }
    const placement mirror{centre,
                           {(global_id & flipped_across) != 0 ? -1.0F : 1.0F, 0},
                           {0, (global_id & flipped_down) != 0 ? -1.0F : 1.0F}};
    return mirror.after(drawn).after({.origin = size / -2});
}

const tiled_tile* find_tile(const tileset_index& tilesets, std::uint32_t global_id) {
    const std::uint32_t id = global_id & tile_id_bits;
    const auto after = tilesets.upper_bound(id);
    if (after == tilesets.begin()) {
        return nullptr;
    }
    const auto [first_id, set] = *std::prev(after);
    const auto tile = set->tiles.find(id - first_id);
    return tile == set->tiles.end() ? &set->plain : &tile->second;
}

tiled_map read_tiled_map(const json::reader& written, const std::filesystem::path& file) {
    tiled_map map{.file = written.where()};
    if (is_from_ldtk(written.raw())) {
        refuse(map.file, "this is an LDtk file",
               "turn on the Tiled export in LDtk's project settings, save, and import the .tmx file that it "
               "writes for the level");
    }
    const std::string& type = written.raw()["type"].string();
    if (type != "map" && !written["layers"]) {
        refuse(map.file, type == "tileset" || type == "template"
                             ? "this is a Tiled " + type + ", not a map"
                             : "this is not a Tiled map or a Moving AI map");
    }
    if (const std::string orientation = written["orientation"].string().value_or("orthogonal");
        orientation != "orthogonal") {
        refuse(written["orientation"].where(), "the map is " + json::quote(orientation),
               "only orthogonal maps can be imported");
    }
    map.infinite = written["infinite"].boolean().value_or(false);
    const auto width = written.required("width").integer().value_or(0);
    const auto height = written.required("height").integer().value_or(0);
    map.tile_size = {static_cast<float>(written.required("tilewidth").number({1, 1e5}).value_or(1)),
                     static_cast<float>(written.required("tileheight").number({1, 1e5}).value_or(1))};
    written.problems().throw_if_errors();
    if (!map.infinite) {
        check_map_size(map.file, width, height);
    }
    map.width = static_cast<int>(std::clamp<std::int64_t>(width, 1, level::max_map_side));
    map.height = static_cast<int>(std::clamp<std::int64_t>(height, 1, level::max_map_side));

    tiled_project project(file);
    object_reader objects(map, project);
    for (const json::reader& entry : written["tilesets"].items()) {
        const auto first_id = entry.required("firstgid").integer({1, tile_id_bits}).value_or(1);
        map.first_ids[static_cast<std::uint32_t>(first_id)] = &objects.read_tileset(entry);
    }
    layer_reader(map, project, objects).read_layers(written, {});
    map.project = project.file();
    written.problems().throw_if_errors();
    return map;
}

} // namespace vigil::importer
