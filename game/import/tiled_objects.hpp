#pragma once

#include "game/import/tiled_map.hpp"

namespace vigil::importer {

/// Further than any map reaches, and near enough that sums of such lengths stay exact as cells.
inline constexpr json::range any_pixels{-1e8, 1e8};

vec2 read_pair(const json::reader& holder, std::string_view x, std::string_view y, vec2 fallback = {});
property_map read_properties(const json::reader& holder);
/// What the properties `solid`, `collides` or `collision` say, if there is one.
std::optional<bool> solid_by_properties(const property_map& properties);

/// Reads objects and tilesets, and each file that they name once.
class object_reader {
public:
    explicit object_reader(tiled_map& map) : map_(map) {}

    /// An entry of a map's or a template's tilesets, written in place or in a file of its own.
    tileset read_tileset(const json::reader& entry);
    tiled_object read_object(const json::reader& own, vec2 offset);

private:
    struct object_template {
        json::value object;
        property_map properties;
        std::map<std::uint32_t, tileset> tilesets;
    };

    const object_template& find_template(const json::reader& path);
    tileset read_tileset_body(const json::reader& written);

    tiled_map& map_;
    std::map<std::filesystem::path, object_template> templates_;
    std::map<std::filesystem::path, tileset> tileset_files_;
    /// A tile's collision shapes use no templates, which also ends any cycle of files.
    bool in_tileset_ = false;
};

} // namespace vigil::importer
