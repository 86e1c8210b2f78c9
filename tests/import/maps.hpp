#pragma once

#include "game/import/import.hpp"
#include "game/level/writing.hpp"
#include "tests/support/scratch_folder.hpp"

namespace vigil::tests {

/// The rows of a map, each ended by a slash.
inline std::string picture_of(const level::tile_map& map) {
    const json::value rows = level::rows_of(map);
    std::string picture;
    for (const json::value& row : rows.items()) {
        picture += row.string() + '/';
    }
    return picture;
}

/// Writes small Tiled maps, of tiles that are 10 pixels square, and imports them.
struct tiled_maps {
    scratch_folder folder;
    importer::options chosen{.npc_types = {"guard", "hound"}};

    importer::imported_map import_text(const std::string& text) const {
        return importer::import_map(folder.write("map", text), chosen);
    }

    importer::imported_map from_json(int width, int height, const std::string& layers,
                                     const std::string& more = "") const {
        return import_text(R"({"orientation": "orthogonal", "tilewidth": 10, "tileheight": 10, "width": )" +
                           std::to_string(width) + ", \"height\": " + std::to_string(height) + ", " + more +
                           "\"layers\": [" + layers + "]}");
    }

    importer::imported_map from_xml(int width, int height, const std::string& body) const {
        return import_text(
            R"(<?xml version="1.0"?><map orientation="orthogonal" tilewidth="10" tileheight="10" width=")" +
            std::to_string(width) + "\" height=\"" + std::to_string(height) + "\">" + body + "</map>");
    }
};

} // namespace vigil::tests
