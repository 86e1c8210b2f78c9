#pragma once

#include "game/level/map.hpp"

#include <filesystem>

namespace vigil::importer {

/// A Moving AI `.map` file, in which `.`, `G` and `S` are floor. Throws `json::load_error`.
level::tile_map parse_moving_ai(std::string_view text, const std::filesystem::path& file);

} // namespace vigil::importer
