#include "game/view/hud/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::view {
namespace {

float cap_width(const widgets& kit, std::string_view key) {
    return std::max(kit.size(19), std::round(text_width(kit.onto, key, kit.bold(11))) + kit.size(10));
}

} // namespace

void widgets::panel(const box& area, float opacity, colour edge) const {
    onto.rounded(area, size(8), faded(palette::panel, opacity));
    onto.outline(area.grown(-0.5F), size(8), 1, faded(edge, opacity));
}

float widgets::hint_width(std::string_view key, std::string_view action) const {
    return cap_width(*this, key) + size(6) + std::round(text_width(onto, action, plain(13)));
}

float widgets::hint(vec2 at, std::string_view key, std::string_view action, colour paint) const {
    const box cap =
        box::at({std::round(at.x), std::round(at.y) - size(9)}, {cap_width(*this, key), 2 * size(9)});
    onto.rounded(cap.moved({0, size(1.6F)}), size(4), palette::panel_raised);
    onto.rounded(cap, size(4), palette::panel_edge);
    draw_text(onto, key, cap.centre(), bold(11, palette::text, alignment::centre));
    draw_text(onto, action, {cap.high.x + size(6), cap.centre().y}, plain(13, paint));
    return hint_width(key, action);
}

float widgets::lines(std::span<const std::string> text, vec2 at, const text_style& style) const {
    float height = 0;
    for (const std::string& line : text) {
        draw_text(onto, line, at + vec2{0, height + line_height(style) / 2}, style);
        height += line_height(style);
    }
    return height;
}

vec2 widgets::size_of(std::span<const std::string> text, const text_style& style) const {
    vec2 room;
    for (const std::string& line : text) {
        room = {std::max(room.x, std::ceil(text_width(onto, line, style))), room.y + line_height(style)};
    }
    return room;
}

std::string in_words(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string clock_text(double seconds) {
    const auto whole = static_cast<long>(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

} // namespace vigil::view
