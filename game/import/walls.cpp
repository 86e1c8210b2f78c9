#include "game/import/walls.hpp"

#include "game/import/blocking.hpp"
#include "game/import/raster.hpp"
#include "game/import/refusal.hpp"
#include "game/import/tiled/tile_data.hpp"
#include "game/import/words.hpp"

#include <vigil/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace vigil::importer {
namespace {

using content = tiled_layer::content;

vec2 in_cells(const tiled_map& map, vec2 pixels) {
    return {std::clamp(pixels.x / map.tile_size.x, -farthest_cell, farthest_cell),
            std::clamp(pixels.y / map.tile_size.y, -farthest_cell, farthest_cell)};
}

/// Calls `visit(cell, global id)` for each tile that is not empty.
template <class Visit>
void for_each_tile(const tiled_map& map, const tiled_layer& layer, Visit visit) {
    for (const tile_block& block : layer.blocks) {
        const auto ids =
            decode_tiles(block.data, layer.encoding, layer.compression,
                         static_cast<std::size_t>(block.width) * static_cast<std::size_t>(block.height));
        const level::cell corner = block.corner + level::cell_at(in_cells(map, layer.offset));
        auto id = ids.begin();
        for (int y = 0; y < block.height; ++y) {
            for (int x = 0; x < block.width; ++x, ++id) {
                if ((*id & tile_id_bits) != 0) {
                    visit(corner + level::cell{x, y}, *id);
                }
            }
        }
    }
}

cell_box joined(const cell_box& a, const cell_box& b) {
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

/// The cells that an object reaches into. An area that ends on a cell's border does not reach into that cell.
cell_box bounds_of(const tiled_map& map, const tiled_object& object, bool is_area) {
    vec2 low{farthest_cell, farthest_cell};
    vec2 high = low * -1;
    for (const vec2 point : object.points) {
        const vec2 at = in_cells(map, point);
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    const float slack = is_area ? 0.01F : 0;
    const auto whole = [](float cells) { return static_cast<int>(std::floor(cells)); };
    const level::cell first{whole(low.x + slack), whole(low.y + slack)};
    return {first,
            {std::max(whole(high.x - slack), first.x) + 1, std::max(whole(high.y - slack), first.y) + 1}};
}

using object_test = std::function<bool(const tiled_object&)>;

std::set<const tiled_object*> wall_objects(const tiled_map& map, const blocking_rules& rules,
                                           const object_test& is_actor) {
    std::set<const tiled_object*> walls;
    for (const tiled_layer& layer : map.layers) {
        for (const tiled_object& object : layer.objects) {
            if (!rules.blocks(object, layer) || is_actor(object)) {
                continue;
            }
            if (!object.failure.empty()) {
                refuse(map.file, "the template of an object that blocks is missing: " + object.failure,
                       "put it there, or export the map from Tiled with its templates detached");
            }
            if (object.has_extent()) {
                walls.insert(&object);
            }
        }
    }
    return walls;
}

bool blocks_by_tile_shapes(const tiled_object& object) {
    return object.tile != nullptr && !object.tile->shapes.empty();
}

class wall_painter {
public:
    wall_painter(const tiled_map& map, const blocking_rules& rules, const object_test& is_actor, layout& onto)
        : map_(map), rules_(rules), onto_(onto), shapes_(map.tile_size, map.file) {
        extent_ = map.infinite ? used_extent(is_actor) : declared_extent();
        const level::cell size = extent_.high - extent_.low;
        check_map_size(map.file, size.x, size.y);
        // Counting first refuses too many shapes at once.
        rasteriser count(map.tile_size, map.file);
        for (const tiled_object* wall : onto.walls) {
            if (!blocks_by_tile_shapes(*wall)) {
                count.cover(*wall, {}, extent_, {});
            }
        }
        onto.result.map = level::tile_map(size.x, size.y, level::tile::floor);
        onto.result.origin = extent_.low;
        onto.painted.resize(onto.result.map.tiles().size());
    }

    /// These two return how many tiles or objects blocked.
    std::size_t paint_tiles(const tiled_layer& layer) {
        const bool solid = rules_.blocks(layer);
        std::size_t count = 0;
        for_each_tile(map_, layer, [&](level::cell at, std::uint32_t id) {
            if (extent_.contains(at)) {
                onto_.painted[onto_.result.map.index_of(at - extent_.low)] = true;
            }
            if (solid) {
                block(at);
                ++count;
            } else if (rules_.looks_at_tiles()) {
                const std::vector<level::cell>& steps = footprint_of(id);
                shapes_.spend(steps.size());
                std::for_each(steps.begin(), steps.end(), [&](level::cell step) { block(at + step); });
                count += steps.empty() ? 0 : 1;
            }
        });
        return count;
    }

    std::size_t paint_objects(const tiled_layer& layer) {
        std::size_t count = 0;
        for (const tiled_object& object : layer.objects) {
            if (onto_.walls.contains(&object)) {
                paint_object(object);
                ++count;
            }
        }
        return count;
    }

private:
    cell_box declared_extent() const { return {{}, {map_.width, map_.height}}; }

    /// An infinite map is cut to its tiles, walls, actors and routes.
    cell_box used_extent(const object_test& is_actor) const {
        std::optional<cell_box> used;
        const auto take_in = [&](const cell_box& box) { used = joined(used.value_or(box), box); };
        for (const tiled_layer& layer : map_.layers) {
            for_each_tile(map_, layer,
                          [&](level::cell at, std::uint32_t) { take_in({at, at + level::cell{1, 1}}); });
        }
        if (!used && onto_.walls.empty()) {
            used = declared_extent();
        }
        for (const tiled_layer& layer : map_.layers) {
            for (const tiled_object& object : layer.objects) {
                const bool is_wall = onto_.walls.contains(&object);
                const bool is_path = object.is == tiled_object::outline::polyline;
                if (is_wall || is_path || is_actor(object)) {
                    const bool is_area = is_wall ? !is_path : object.is == tiled_object::outline::box;
                    take_in(bounds_of(map_, object, is_area));
                }
            }
        }
        return used.value_or(declared_extent());
    }

    void block(level::cell at) {
        if (extent_.contains(at)) {
            onto_.result.map.set(at - extent_.low, level::tile::wall);
        }
    }

    /// A shape drawn by hand often strays a pixel past its tile's `image`, and must not block a neighbour.
    void cover_shapes(const tiled_tile& tile, const placement& frame, const cell_box& image,
                      const rasteriser::cell_visitor& visit) {
        for (const tiled_object& shape : tile.shapes) {
            shapes_.spend(1);
            if (marked_solid(shape.properties).value_or(true)) {
                shapes_.cover(shape, frame, image, visit);
            }
        }
    }

    void paint_object(const tiled_object& object) {
        const auto visit = [&](level::cell at) { block(at); };
        if (!blocks_by_tile_shapes(object)) {
            shapes_.cover(object, {}, extent_, visit);
            return;
        }
        const cell_box image = bounds_of(map_, object, true);
        const auto inside = [&](level::cell at) {
            return level::cell{std::clamp(at.x, extent_.low.x, extent_.high.x),
                               std::clamp(at.y, extent_.low.y, extent_.high.y)};
        };
        cover_shapes(*object.tile, object.frame, {inside(image.low), inside(image.high)}, visit);
    }

    /// The cells that a tile blocks, from its own.
    const std::vector<level::cell>& footprint_of(std::uint32_t id) {
        static const std::vector<level::cell> nothing;
        const tiled_tile* tile = find_tile(map_.first_ids, id);
        if (tile == nullptr ||
            (tile->shapes.empty() && tile->type.empty() && tile->properties.sources().empty())) {
            return nothing;
        }
        const auto [known, is_new] = footprints_.try_emplace(id);
        std::vector<level::cell>& steps = known->second;
        const auto cover = is_new ? rules_.cover_of(*tile) : blocking_rules::cover::nothing;
        if (cover == blocking_rules::cover::cell_and_shapes) {
            steps.push_back({});
        }
        if (cover != blocking_rules::cover::nothing) {
            // Images stand on their cells' bottom left corners.
            const vec2 box = tile->fills_cell ? map_.tile_size : tile->size;
            const placement frame = tile->drawn_in({0, map_.tile_size.y - box.y}, box, id);
            const level::cell first = level::cell_at(in_cells(map_, frame({})));
            const level::cell second = level::cell_at(in_cells(map_, frame(tile->size)));
            cell_box image = joined({first, first}, {second, second});
            // A picture that is fitted into its cell may be narrower than the cell.
            if (tile->fills_cell && tile->offset == vec2{}) {
                image = {{}, {1, 1}};
            }
            image.high = {std::clamp(image.high.x, image.low.x + 1, image.low.x + widest_tile),
                          std::clamp(image.high.y, image.low.y + 1, image.low.y + widest_tile)};
            cover_shapes(*tile, frame, image, [&](level::cell step) { steps.push_back(step); });
        }
        return steps;
    }

    static constexpr int widest_tile = 64;

    const tiled_map& map_;
    const blocking_rules& rules_;
    layout& onto_;
    cell_box extent_;
    rasteriser shapes_;
    std::unordered_map<std::uint32_t, std::vector<level::cell>> footprints_;
};

} // namespace

layout find_walls(const tiled_map& map, const options& chosen, const object_test& is_actor) {
    const blocking_rules rules(map, chosen);
    layout found{.walls = wall_objects(map, rules, is_actor)};
    wall_painter painter(map, rules, is_actor, found);
    std::vector<std::string>& report = found.result.report;
    json::name_list left_out;
    bool tiles_block = std::any_of(found.walls.begin(), found.walls.end(), [](const tiled_object* wall) {
        return wall->tile != nullptr && !marked_solid(wall->own_properties);
    });
    for (const tiled_layer& layer : map.layers) {
        const std::size_t count = painter.paint_tiles(layer) + painter.paint_objects(layer);
        tiles_block = tiles_block || (count > 0 && layer.holds == content::tiles);
        if (rules.blocks(layer) || count > 0) {
            report.push_back(fmt::format("Walls: {} of the layer {}{}.",
                                         counted(count, layer.holds == content::tiles ? "tile" : "shape"),
                                         json::quote(layer.names.back()),
                                         rules.blocks(layer)    ? ""
                                         : chosen.solid.empty() ? ", by their properties and shapes"
                                                                : ", by --solid"));
        } else if (layer.holds != content::objects) {
            left_out.emplace_back(layer.names.back());
        }
    }
    if (rules.is_left_to_tiles() && report.empty()) {
        const std::string likely = rules.likely_options();
        refuse(map.file, "nothing is marked as blocking",
               (likely.empty() ? "" : "try " + likely + ", ") +
                   "name what blocks with --solid, or pass --no-walls. The layers are " +
                   rules.listed_layers());
    }
    // A marked crate or two beside a layer called "Walls" are not all that blocks.
    if (const auto likely = std::find_if(left_out.begin(), left_out.end(), sounds_solid);
        rules.is_left_to_tiles() && !tiles_block && likely != left_out.end()) {
        refuse(map.file,
               "nothing is marked as blocking but single objects, though the layer " + json::quote(*likely) +
                   " may be walls",
               "try " + rules.likely_options() +
                   ", and name those objects or their property with --solid too. The layers are " +
                   rules.listed_layers());
    }
    if (!left_out.empty()) {
        report.push_back("Left out, as not blocking: " + quoted_list(left_out) + ".");
    }
    return found;
}

} // namespace vigil::importer
