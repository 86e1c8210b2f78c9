#pragma once

#include "game/level/map.hpp"

#include <vigil/json/reader.hpp>

#include <map>

// What an import needs of a Tiled map. Lengths are in pixels, with y downwards, unless they are cells.
namespace vigil::importer {

inline constexpr std::uint32_t flipped_across = 0x80000000;
inline constexpr std::uint32_t flipped_down = 0x40000000;
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;
/// A fourth flag is for hexagonal maps, and may be left over in others.
inline constexpr std::uint32_t tile_id_bits = 0x0fffffff;

/// Custom properties as text, by their names in lower case.
using property_map = std::map<std::string, std::string, std::less<>>;

struct tiled_object {
    enum class outline { rectangle, ellipse, polygon, polyline, point, text };

    std::int64_t id = 0;
    std::string name;
    /// Its `type` or `class`, or else its tile's.
    std::string type;
    property_map properties;
    outline is = outline::rectangle;
    /// With its rotation and its layer's offset applied. A rectangle or an ellipse has its box's four
    /// corners.
    std::vector<vec2> points;
    float degrees = 0;
    /// It shows a tile that is marked solid or has collision shapes.
    bool has_solid_tile = false;
};

struct tiled_tile {
    std::string type;
    /// By a property.
    std::optional<bool> solid;
    /// From the top left of its image.
    std::vector<tiled_object> shapes;
    vec2 size;
    vec2 offset;
};

struct tileset {
    /// Only those that say something about themselves.
    std::shared_ptr<const std::map<std::uint32_t, tiled_tile>> tiles =
        std::make_shared<std::map<std::uint32_t, tiled_tile>>();
    /// The point of a tile object's box that its position is, from (0, 0) at the top left to (1, 1).
    vec2 anchor{0, 1};
    vec2 offset;
    /// Why its file could not be read. Many maps can be imported without it.
    std::string failure;
};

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
    /// By their first global ids.
    std::map<std::uint32_t, tileset> tilesets;
    /// Groups are flattened.
    std::vector<tiled_layer> layers;
    /// Templates that could not be read, with why.
    std::vector<std::string> lost_templates;

    /// Null for one that says nothing about itself.
    const tiled_tile* tile(std::uint32_t global_id) const;
};

/// Reads the map with its tilesets and templates. The result refers to what `written` does. Throws
/// `json::load_error`.
tiled_map read_tiled_map(const json::reader& written);

} // namespace vigil::importer
