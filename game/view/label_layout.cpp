#include "game/view/label_layout.hpp"

#include <algorithm>

namespace vigil::view {

void label_layout::reset(const box& window) {
    window_ = window;
    taken_.clear();
}

bool label_layout::is_free(const box& area) const {
    return std::none_of(taken_.begin(), taken_.end(), [&](const box& other) { return other.overlaps(area); });
}

std::optional<box> label_layout::place(const box& wanted) {
    constexpr float gap = 3;
    const vec2 step = wanted.size() + vec2{gap, gap};
    for (const vec2 shift : {vec2{0, 0}, vec2{0, -1}, vec2{0.6F, 0}, vec2{-0.6F, 0}, vec2{0, -2},
                             vec2{0.6F, -1}, vec2{-0.6F, -1}}) {
        const vec2 corner = wanted.low + vec2{shift.x * step.x, shift.y * step.y};
        const vec2 last = window_.high - wanted.size();
        const box tried = box::at({std::max(window_.low.x, std::min(corner.x, last.x)),
                                   std::max(window_.low.y, std::min(corner.y, last.y))},
                                  wanted.size());
        if (is_free(tried)) {
            reserve(tried);
            return tried;
        }
    }
    return std::nullopt;
}

} // namespace vigil::view
