#pragma once

#include "game/import/tiled/tiled_properties.hpp"
#include "game/level/map.hpp"

#include <vigil/json/reader.hpp>

#include <map>
#include <memory>

// What an import needs of a Tiled map. Lengths are in pixels, with y downwards, unless they are cells.
namespace vigil::importer {

inline constexpr std::uint32_t flipped_across = 0x80000000;
inline constexpr std::uint32_t flipped_down = 0x40000000;
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;
/// A fourth flag is for hexagonal maps, and may be left over in others.
inline constexpr std::uint32_t tile_id_bits = 0x0fffffff;

/// An affine map: where the origin goes, and a step of one along each axis.
struct placement {
    vec2 origin;
    vec2 across{1, 0};
    vec2 down{0, 1};

    vec2 step(vec2 by) const { return across * by.x + down * by.y; }
    vec2 operator()(vec2 point) const { return origin + step(point); }
    placement after(const placement& first) const {
        return {(*this)(first.origin), step(first.across), step(first.down)};
    }
};

inline std::vector<vec2> corners_of(vec2 size) {
    return {{0, 0}, {size.x, 0}, size, {0, size.y}};
}

struct tiled_tile;

struct tiled_object {
    enum class outline { box, polygon, polyline, point, text };

    std::int64_t id = 0;
    std::string name;
    /// Its class, or else its template's, or else its tile's.
    std::string type;
    property_set properties;
    /// Without what may have come by way of its tile.
    property_set own_properties;
    outline is = outline::box;
    /// With its rotation and its layer's offset applied. A box has its four corners.
    std::vector<vec2> points;
    /// How much of a box's width and height its round corners take: (1, 1) for an ellipse.
    vec2 rounding;
    float degrees = 0;
    /// The tile that it shows, if any. `frame` takes a point of that tile's image to the map.
    const tiled_tile* tile = nullptr;
    placement frame;
    /// Why its template could not be read.
    std::string failure;

    bool has_extent() const { return is < outline::point; }
    bool is_line() const { return is == outline::polygon || is == outline::polyline; }
};

struct tiled_tile {
    std::string type;
    property_set properties;
    /// Without its class's defaults.
    property_set own_properties;
    /// From the top left of its image.
    std::vector<tiled_object> shapes;
    vec2 size;
    vec2 offset;
    /// The point of a tile object's box that its position is, from (0, 0) at the top left to (1, 1).
    vec2 anchor{0, 1};
    /// On a tile layer it is drawn at the size of a cell.
    bool fills_cell = false;
    /// It is fitted into a box of another shape, and not stretched.
    bool keeps_aspect = false;

    /// Where the points of its image go when it is drawn in a box, flipped as the global id says.
    placement drawn_in(vec2 top_left, vec2 box, std::uint32_t global_id) const;
};

struct tileset {
    /// Only those that say something about themselves. The others are `plain`.
    std::map<std::uint32_t, tiled_tile> tiles;
    tiled_tile plain;
    /// Why its file, or a template in it, could not be read. Many maps can be imported without it.
    std::string failure;
};

/// By their first global ids.
using tileset_index = std::map<std::uint32_t, const tileset*>;

/// Null for an id that is below all the tilesets.
const tiled_tile* find_tile(const tileset_index& tilesets, std::uint32_t global_id);

/// Tiles that are still encoded, so that no more than one block is in memory at once.
struct tile_block {
    level::cell corner;
    int width = 0;
    int height = 0;
    json::reader data;
};

struct tiled_layer {
    enum class content { tiles, objects, image };

    /// Its groups' names, and its own last.
    std::vector<std::string> names;
    std::string type;
    property_set properties;
    content holds = content::tiles;
    /// It or one of its groups says that it blocks.
    bool marked = false;
    vec2 offset;
    std::string encoding;
    std::string compression;
    std::vector<tile_block> blocks;
    std::vector<tiled_object> objects;
};

struct tiled_map {
    json::location file;
    int width = 0;
    int height = 0;
    bool infinite = false;
    vec2 tile_size;
    /// Its own and its templates'.
    std::vector<std::unique_ptr<tileset>> tilesets;
    tileset_index first_ids;
    /// Groups are flattened.
    std::vector<tiled_layer> layers;
    /// Templates that could not be read, with why.
    std::vector<std::string> lost_templates;
    /// Empty if none was used.
    std::filesystem::path project;
};

/// Reads the map with its tilesets and templates. The result refers to what `written` does. Throws
/// `json::load_error`.
tiled_map read_tiled_map(const json::reader& written, const std::filesystem::path& file);

} // namespace vigil::importer
