#pragma once

#include "game/platform/desktop/desktop.hpp"

#include <string>
#include <string_view>

namespace vigil::view {

enum class font_weight { regular, bold };

using platform::font_file;
using platform::installed_font_with;

/// Inter, which ships with the game.
font_file interface_font(font_weight weight);

std::u32string decode_utf8(std::string_view text);

} // namespace vigil::view
