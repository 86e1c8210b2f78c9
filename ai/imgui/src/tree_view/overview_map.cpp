#include <vigil/ui/detail/overview_map.hpp>

#include <algorithm>

namespace vigil::ui {
namespace {

/// More cards than this would only be drawn over one another.
constexpr std::size_t most_mapped_cards = 1000;

} // namespace

overview_map::overview_map(const arrangement& placed, tree_style style, const box& area, const box& seen)
    : placed_(placed), seen_(seen), is_bar_(style == tree_style::outline),
      needed_(placed.size.y > seen.size().y + 1 || (!is_bar_ && placed.size.x > seen.size().x + 1)) {
    if (is_bar_) {
        place_ = {{area.high.x - px(5), area.low.y + px(4)}, area.high - vec2{px(2), px(4)}};
        return;
    }
    const float scale = std::min(px(104) / placed.size.x, px(104) / placed.size.y);
    const vec2 size{std::max(px(56), placed.size.x * scale), std::max(px(36), placed.size.y * scale)};
    place_ = box::at({area.low.x + px(9), area.high.y - size.y - px(9)}, size);
}

box overview_map::pixels_of(const box& part) const {
    const auto pixel = [&](vec2 point) {
        return place_.low + vec2{std::clamp(point.x / placed_.size.x, 0.0F, 1.0F) * place_.size().x,
                                 std::clamp(point.y / placed_.size.y, 0.0F, 1.0F) * place_.size().y};
    };
    const vec2 low = pixel(part.low);
    const vec2 high = pixel(part.high);
    return {low, {std::max(high.x, low.x + 1), std::max(high.y, low.y + 1)}};
}

vec2 overview_map::origin_for(vec2 pixel) const {
    const vec2 inside = pixel - place_.low;
    return vec2{is_bar_ ? seen_.centre().x : inside.x / place_.size().x * placed_.size.x,
                inside.y / place_.size().y * placed_.size.y} -
           seen_.size() / 2;
}

void overview_map::draw(std::span<const shown_node> nodes) const {
    if (!needed_) {
        return;
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (is_bar_) {
        fill_box(canvas, pixels_of(seen_), theme::faint, px(2));
        return;
    }
    fill_box(canvas, place_.grown(px(4)), faded(theme::panel, 0.94F), px(4));
    outline_box(canvas, place_.grown(px(4)), theme::line, px(4));
    const std::size_t stride = 1 + nodes.size() / most_mapped_cards;
    for (const bool lit : {false, true}) {
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (nodes[index].is_running == lit && (lit || index % stride == 0)) {
                fill_box(canvas, pixels_of(placed_.cards[index]), lit ? theme::running : theme::line);
            }
        }
    }
    outline_box(canvas, pixels_of(seen_).grown(1), theme::accent);
}

} // namespace vigil::ui
