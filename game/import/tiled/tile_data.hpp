#pragma once

#include <vigil/json/reader.hpp>

namespace vigil::importer {

/// The global tile ids of a layer or a chunk, with their flip flags. There must be exactly `count`, and no
/// more than that is ever inflated. Throws `json::load_error`.
std::vector<std::uint32_t> decode_tiles(const json::reader& data, std::string_view encoding,
                                        std::string_view compression, std::size_t count);

} // namespace vigil::importer
