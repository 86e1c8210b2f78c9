#pragma once

#include <string>
#include <string_view>

namespace vigil::view {

/// One line of UTF-8 as it is set from left to right: Hebrew and Arabic are reversed, and Arabic is joined.
std::string visual_order(std::string_view text);

} // namespace vigil::view
