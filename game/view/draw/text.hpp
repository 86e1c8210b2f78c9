#pragma once

#include "game/view/draw/canvas.hpp"

#include <string>
#include <string_view>
#include <vector>

// Text is UTF-8 and is never read as markup. Its sizes are in pixels whatever space the canvas is in.
namespace vigil::view {

enum class alignment { left, centre, right };

struct text_style {
    float size = 15;
    colour paint = palette::text;
    font_weight weight = font_weight::regular;
    alignment align = alignment::left;
    /// A dark rim, for text with no panel behind it.
    bool halo = false;
    /// Pixels added between letters.
    float tracking = 0;
};

/// Draws one line and returns its width. `at`, in the canvas's units, is halfway up its capitals.
float draw_text(canvas& onto, std::string_view text, vec2 at, const text_style& style = {});

float text_width(canvas& onto, std::string_view text, const text_style& style = {});

/// The text, cut short with an ellipsis if it is wider than `width`.
std::string shortened(canvas& onto, std::string_view text, float width, const text_style& style = {});

/// Breaks at new lines and spaces, and inside words that are too long. The last line allowed is cut short.
std::vector<std::string> wrapped(canvas& onto, std::string_view text, float width, const text_style& style,
                                 std::size_t most_lines);

} // namespace vigil::view
