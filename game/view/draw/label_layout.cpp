#include "game/view/draw/label_layout.hpp"

#include <algorithm>
#include <array>

namespace vigil::view {

void label_layout::reset(const box& window) {
    window_ = window;
    taken_.clear();
}

bool label_layout::is_free(const box& area) const {
    return std::none_of(taken_.begin(), taken_.end(), [&](const box& other) { return other.overlaps(area); });
}

std::optional<box> label_layout::place(const box& wanted) {
    std::size_t shift = 0;
    return place_from(wanted, shift);
}

std::optional<box> label_layout::place(const box& wanted, std::uint64_t identity) {
    constexpr std::size_t most_remembered = 32;
    auto known = std::find_if(choices_.begin(), choices_.end(),
                              [=](const choice& each) { return each.identity == identity; });
    if (known == choices_.end()) {
        choices_.resize(std::min(choices_.size(), most_remembered - 1));
        known = choices_.insert(choices_.begin(), {identity, 0});
    }
    return place_from(wanted, known->shift);
}

std::optional<box> label_layout::place_from(const box& wanted, std::size_t& shift) {
    // In the label's own widths and heights.
    constexpr std::array<vec2, 9> shifts{{{0, 0},
                                          {0.38F, 0},
                                          {-0.38F, 0},
                                          {0.38F, -1},
                                          {-0.38F, -1},
                                          {0, -1},
                                          {0, -2},
                                          {0.8F, 0},
                                          {-0.8F, 0}}};
    constexpr float gap = 3;
    const vec2 step = wanted.size() + vec2{gap, gap};
    const box corners{window_.low, window_.high - wanted.size()};
    for (std::size_t round = 0; round <= shifts.size(); ++round) {
        const std::size_t index = round == 0 ? shift : round - 1;
        const vec2 corner = wanted.low + vec2{std::round(shifts[index].x * step.x), shifts[index].y * step.y};
        const box tried = box::at(corners.nearest_to(corner), wanted.size());
        if (is_free(tried)) {
            reserve(tried);
            shift = index;
            return tried;
        }
    }
    return std::nullopt;
}

} // namespace vigil::view
