#pragma once

#include "game/import/tiled/tiled_map.hpp"

namespace vigil::importer {

/// Further than any map reaches, and near enough that sums of such lengths stay exact as cells.
inline constexpr json::range any_pixels{-1e8, 1e8};

vec2 read_pair(const json::reader& holder, std::string_view x, std::string_view y, vec2 fallback = {});

/// Reads objects and tilesets, and each file that they name once.
class object_reader {
public:
    object_reader(tiled_map& map, tiled_project& project) : map_(map), project_(project) {}

    /// An entry of a map's or a template's tilesets, written in place or in a file of its own.
    const tileset& read_tileset(const json::reader& entry);
    tiled_object read_object(const json::reader& own, vec2 offset);

private:
    struct object_template {
        json::document parsed;
        property_set properties;
        /// Read when an object first shows the template's tile.
        std::optional<tileset_index> tilesets;
        std::string failure;
    };

    object_template& find_template(const json::reader& path);
    const tileset_index& tilesets_of(object_template& base, json::diagnostics& problems);
    void read_tileset_body(const json::reader& written, tileset& set);
    void read_tile(const json::reader& written, tiled_tile& tile, tileset& set);
    void inherit_properties(tiled_object& object);

    tiled_map& map_;
    tiled_project& project_;
    std::map<std::filesystem::path, object_template> templates_;
    std::map<std::filesystem::path, const tileset*> tileset_files_;
    /// A tile's collision shapes show no tiles, which also ends any cycle of files.
    bool in_tileset_ = false;
};

} // namespace vigil::importer
