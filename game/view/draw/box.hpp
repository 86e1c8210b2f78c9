#pragma once

#include <vigil/ui/box.hpp>

namespace vigil::view {

using ui::box;
using ui::whole_pixels;

/// What a map of that many tiles covers.
constexpr box map_bounds(int columns, int rows) {
    return box::at({-0.5F, -0.5F}, {static_cast<float>(columns), static_cast<float>(rows)});
}

} // namespace vigil::view
