#include "game/view/draw/text.hpp"

#include "game/platform/desktop/sfml.hpp"
#include "game/view/draw/bidi.hpp"

#include <SFML/System/Utf.hpp>

namespace vigil::view {
namespace {

/// Inter's capitals, as a share of its size.
constexpr float capital_height = 0.727F;

/// Calls `visit(glyph, pen, first byte)` for each character until it returns false, and returns where the pen
/// ends.
template <class Visit>
float set_line(canvas& onto, std::string_view text, const text_style& style, Visit visit) {
    const int size = std::max(1, static_cast<int>(std::lround(style.size)));
    float pen = 0;
    for (auto next = text.begin(); next < text.end();) {
        const auto start = static_cast<std::size_t>(next - text.begin());
        platform::code_point character = 0;
        next = sf::Utf8::decode(next, text.end(), character, U'\uFFFD');
        const glyph& shape =
            onto.pictures().glyph_for(std::max<char32_t>(character, U' '), size, style.weight);
        if (!visit(shape, pen, start)) {
            break;
        }
        pen += shape.advance + style.tracking;
    }
    return pen;
}

/// How many bytes fit, which is at least one character's.
std::size_t fitting_bytes(canvas& onto, std::string_view text, float width, const text_style& style) {
    std::size_t bytes = text.size();
    set_line(onto, text, style, [&](const glyph& shape, float pen, std::size_t start) {
        if (start > 0 && pen + shape.advance > width) {
            bytes = start;
        }
        return bytes == text.size();
    });
    return bytes;
}

} // namespace

float text_width(canvas& onto, std::string_view text, const text_style& style) {
    return set_line(onto, visual_order(text), style, [](const glyph&, float, std::size_t) { return true; });
}

float draw_text(canvas& onto, std::string_view text, vec2 at, const text_style& style) {
    vec2 start = onto.to_pixels(at);
    if (style.align != alignment::left) {
        start.x -= text_width(onto, text, style) * (style.align == alignment::centre ? 0.5F : 1.F);
    }
    start = {std::round(start.x), std::round(start.y + style.size * capital_height / 2)};
    const std::string ordered = visual_order(text);
    const auto paint_at = [&](vec2 origin, colour paint) {
        return set_line(onto, ordered, style, [&](const glyph& shape, float pen, std::size_t) {
            onto.stamp(shape.source, box::at(origin + shape.offset + vec2{pen, 0}, shape.source.size()),
                       paint);
            return true;
        });
    };
    if (style.halo) {
        for (const vec2 offset : {vec2{-1, 0}, vec2{1, 0}, vec2{0, -1}, vec2{0, 1}, vec2{1, 2}}) {
            paint_at(start + offset, faded(palette::ink, static_cast<float>(style.paint.alpha) / 300));
        }
    }
    return paint_at(start, style.paint);
}

std::string shortened(canvas& onto, std::string_view text, float width, const text_style& style) {
    if (fitting_bytes(onto, text, width, style) == text.size()) {
        return std::string(text);
    }
    const std::string ellipsis = "…";
    const float room = width - text_width(onto, ellipsis, style);
    return std::string(text.substr(0, fitting_bytes(onto, text, room, style))) + ellipsis;
}

std::vector<std::string> wrapped(canvas& onto, std::string_view text, float width, const text_style& style,
                                 std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() + 1 < most_lines) {
        const std::string_view paragraph = text.substr(0, text.find('\n'));
        std::size_t end = fitting_bytes(onto, paragraph, width, style);
        if (const auto space = paragraph.rfind(' ', end);
            end < paragraph.size() && space != std::string_view::npos) {
            end = space;
        }
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(end < text.size() && (text[end] == ' ' || text[end] == '\n') ? end + 1 : end);
    }
    if (!text.empty()) {
        lines.push_back(shortened(onto, text, width, style));
    }
    return lines;
}

} // namespace vigil::view
