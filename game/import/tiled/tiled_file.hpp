#pragma once

#include <vigil/json/parse.hpp>

namespace vigil::importer {

/// A Tiled map, tileset or template. XML is given in the shape of Tiled's JSON format, so that there is one
/// reader for both. Throws `json::load_error`.
json::document parse_tiled_file(std::string_view text, const std::filesystem::path& file);

} // namespace vigil::importer
