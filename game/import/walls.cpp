#include "game/import/walls.hpp"

#include "game/import/raster.hpp"
#include "game/import/refusal.hpp"
#include "game/import/tile_data.hpp"
#include "game/level/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace vigil::importer {
namespace {

using content = tiled_layer::content;

level::cell offset_in_cells(const tiled_map& map, const tiled_layer& layer) {
    constexpr float farthest = 1e8F;
    return level::cell_at({std::clamp(layer.offset.x / map.tile_size.x, -farthest, farthest),
                           std::clamp(layer.offset.y / map.tile_size.y, -farthest, farthest)});
}

/// Calls `visit(cell, global id)` for each tile that is not empty.
template <class Visit>
void for_each_tile(const tiled_map& map, const tiled_layer& layer, Visit visit) {
    for (const tile_block& block : layer.blocks) {
        const auto ids =
            decode_tiles(block.data, layer.encoding, layer.compression,
                         static_cast<std::size_t>(block.width) * static_cast<std::size_t>(block.height));
        const level::cell corner = block.corner + offset_in_cells(map, layer);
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

/// An infinite map is cut to the tiles that it has.
cell_box extent_of(const tiled_map& map) {
    std::optional<cell_box> used;
    for (std::size_t index = 0; map.infinite && index < map.layers.size(); ++index) {
        for_each_tile(map, map.layers[index], [&](level::cell at, std::uint32_t) {
            const cell_box before = used.value_or(cell_box{at, at});
            used = {{std::min(before.low.x, at.x), std::min(before.low.y, at.y)},
                    {std::max(before.high.x, at.x + 1), std::max(before.high.y, at.y + 1)}};
        });
    }
    const cell_box extent = used.value_or(cell_box{{}, {map.width, map.height}});
    check_map_size(map.file, extent.high.x - extent.low.x, extent.high.y - extent.low.y);
    return extent;
}

std::vector<std::string> layer_names(const tiled_map& map) {
    std::vector<std::string> names;
    for (const tiled_layer& layer : map.layers) {
        if (layer.holds != content::image) {
            names.push_back(layer.names.back());
        }
    }
    return names;
}

std::vector<bool> choose_layers(const tiled_map& map, const options& chosen) {
    std::vector<bool> solid;
    solid.reserve(map.layers.size());
    for (const tiled_layer& layer : map.layers) {
        solid.push_back(layer.marked && layer.holds != content::image && chosen.solid.empty() &&
                        !chosen.no_walls);
    }
    for (const std::string& wanted : chosen.solid) {
        const auto mark = [&](auto matches) {
            bool found = false;
            for (std::size_t index = 0; index < map.layers.size(); ++index) {
                const tiled_layer& layer = map.layers[index];
                if (layer.holds != content::image &&
                    std::any_of(layer.names.begin(), layer.names.end(), matches)) {
                    solid[index] = found = true;
                }
            }
            return found;
        };
        if (!mark([&](const std::string& name) { return name == wanted; }) &&
            !mark([&](const std::string& name) { return json::same_name(name, wanted); })) {
            refuse(map.file, "no tile or object layer is named " + json::quote(wanted),
                   json::suggest(wanted, layer_names(map)));
        }
    }
    return solid;
}

/// Where a point of a tile's image is drawn, from the top left of its cell. Images stand on the cell's bottom
/// left.
vec2 drawn_at(vec2 point, const tiled_tile& tile, std::uint32_t flags, float cell_height) {
    vec2 size = tile.size;
    if ((flags & flipped_diagonally) != 0) {
        std::swap(point.x, point.y);
        std::swap(size.x, size.y);
    }
    point.x = (flags & flipped_across) != 0 ? size.x - point.x : point.x;
    point.y = (flags & flipped_down) != 0 ? size.y - point.y : point.y;
    return point + tile.offset + vec2{0, cell_height - size.y};
}

class wall_painter {
public:
    wall_painter(const tiled_map& map, layout& onto)
        : map_(map), onto_(onto), extent_(extent_of(map)), shapes_(map.tile_size, map.file) {
        const level::cell size = extent_.high - extent_.low;
        onto.result.map = level::tile_map(size.x, size.y, level::tile::floor);
        onto.result.origin = extent_.low;
        onto.painted.resize(onto.result.map.tiles().size());
    }

    /// These two return how many tiles or objects blocked. `by_tile` leaves it to each tile's own markings.
    std::size_t paint_tiles(const tiled_layer& layer, bool solid, bool by_tile) {
        std::size_t count = 0;
        for_each_tile(map_, layer, [&](level::cell at, std::uint32_t id) {
            if (extent_.contains(at)) {
                onto_.painted[onto_.result.map.index_of(at - extent_.low)] = true;
            }
            if (solid) {
                block(at);
                ++count;
            } else if (by_tile) {
                const std::vector<level::cell>& steps = footprint_of(id);
                shapes_.spend(steps.size());
                std::for_each(steps.begin(), steps.end(), [&](level::cell step) { block(at + step); });
                count += steps.empty() ? 0 : 1;
            }
        });
        return count;
    }

    template <class Blocks>
    std::size_t paint_objects(const tiled_layer& layer, Blocks blocks) {
        std::size_t count = 0;
        for (const tiled_object& object : layer.objects) {
            if (object.is < tiled_object::outline::point && blocks(object)) {
                shapes_.cover(object, extent_, [&](level::cell at) { block(at); });
                ++count;
            }
        }
        return count;
    }

private:
    void block(level::cell at) {
        if (extent_.contains(at)) {
            onto_.result.map.set(at - extent_.low, level::tile::wall);
        }
    }

    /// The cells that a tile blocks, from its own.
    const std::vector<level::cell>& footprint_of(std::uint32_t id) {
        static const std::vector<level::cell> nothing;
        const tiled_tile* tile = map_.tile(id);
        if (tile == nullptr) {
            return nothing;
        }
        const auto [known, is_new] = footprints_.try_emplace(id);
        std::vector<level::cell>& steps = known->second;
        if (is_new && tile->solid.value_or(false)) {
            steps.push_back({});
        }
        for (std::size_t index = 0; is_new && tile->solid.value_or(true) && index < tile->shapes.size();
             ++index) {
            tiled_object shape = tile->shapes[index];
            for (vec2& point : shape.points) {
                point = drawn_at(point, *tile, id, map_.tile_size.y);
            }
            // A shape drawn by hand often strays a pixel past its tile's image, and must not block a
            // neighbour.
            const vec2 first = drawn_at({}, *tile, id, map_.tile_size.y);
            const vec2 second = drawn_at(tile->size, *tile, id, map_.tile_size.y);
            const auto cell_of = [&](float x, float y) {
                return level::cell_at({x / map_.tile_size.x, y / map_.tile_size.y});
            };
            const level::cell low = cell_of(std::min(first.x, second.x), std::min(first.y, second.y));
            const level::cell high = cell_of(std::max(first.x, second.x), std::max(first.y, second.y));
            const cell_box image{low,
                                 {std::clamp(high.x, low.x + 1, low.x + widest_tile),
                                  std::clamp(high.y, low.y + 1, low.y + widest_tile)}};
            shapes_.cover(shape, image, [&](level::cell step) { steps.push_back(step); });
        }
        return steps;
    }

    static constexpr int widest_tile = 64;

    const tiled_map& map_;
    layout& onto_;
    cell_box extent_;
    rasteriser shapes_;
    std::unordered_map<std::uint32_t, std::vector<level::cell>> footprints_;
};

void require_tilesets(const tiled_map& map) {
    for (const auto& [first_id, set] : map.tilesets) {
        if (!set.failure.empty()) {
            refuse(map.file,
                   "no layer is marked as blocking, and the tileset that may mark tiles is missing: " +
                       set.failure,
                   "put it there, or name the layers that block with --solid: " + listed(layer_names(map)));
        }
    }
}

} // namespace

std::string listed(const std::vector<std::string>& names) {
    constexpr std::size_t most = 30;
    std::string list;
    for (std::size_t index = 0; index < std::min(names.size(), most); ++index) {
        list += (index == 0 ? "" : ", ") + json::quote(names[index]);
    }
    return names.size() > most ? fmt::format("{} and {} more", list, names.size() - most) : list;
}

layout find_walls(const tiled_map& map, const options& chosen,
                  const std::function<bool(const tiled_object&)>& is_actor) {
    layout found{.solid_layers = choose_layers(map, chosen)};
    const bool by_tile =
        !chosen.no_walls && std::count(found.solid_layers.begin(), found.solid_layers.end(), true) == 0;
    if (by_tile) {
        require_tilesets(map);
    }
    wall_painter painter(map, found);
    std::vector<std::string>& report = found.result.report;
    std::vector<std::string> left_out;
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const tiled_layer& layer = map.layers[index];
        const bool solid = found.solid_layers[index];
        const std::size_t count =
            painter.paint_tiles(layer, solid, by_tile) +
            painter.paint_objects(layer, [&](const tiled_object& object) {
                return (solid || (by_tile && object.has_solid_tile)) && !is_actor(object);
            });
        if (solid || count > 0) {
            report.push_back(fmt::format(
                "Walls: {} of the layer {}{}.",
                level::counted(count, layer.holds == content::tiles ? "tile" : "shape"),
                json::quote(layer.names.back()), solid ? "" : ", by their tilesets' properties and shapes"));
        } else if (layer.holds != content::objects) {
            left_out.push_back(layer.names.back());
        }
    }
    if (by_tile && report.empty()) {
        refuse(map.file, "nothing is marked as blocking",
               "name the layers that block with --solid, or pass --no-walls. The layers are " +
                   listed(layer_names(map)));
    }
    if (!left_out.empty()) {
        report.push_back("Left out, as not blocking: " + listed(left_out) + ".");
    }
    return found;
}

} // namespace vigil::importer
