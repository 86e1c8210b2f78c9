#pragma once

#include "game/view/draw/text.hpp"

// Pieces that the HUD and the screens share. They draw in pixels.
namespace vigil::view {

/// A canvas, with the scale that sizes designed for 1280 x 720 are multiplied by.
struct widgets {
    canvas& onto;
    float scale = 1;

    /// Whole pixels, so that edges stay sharp.
    float size(float designed) const { return std::round(designed * scale); }
    vec2 size(float width, float height) const { return {size(width), size(height)}; }

    text_style plain(float designed, colour paint = palette::text, alignment align = alignment::left) const {
        return {.size = size(designed), .paint = paint, .align = align};
    }
    text_style bold(float designed, colour paint = palette::text, alignment align = alignment::left) const {
        return {.size = size(designed), .paint = paint, .weight = font_weight::bold, .align = align};
    }

    void panel(const box& area, float opacity = 0.88F, colour edge = palette::panel_edge) const;

    /// A key cap and what it does. `at` is the middle of its left side. Both return the width.
    float hint(vec2 at, std::string_view key, std::string_view action,
               colour paint = palette::text_muted) const;
    float hint_width(std::string_view key, std::string_view action) const;

    /// Returns their height. `at` is at the top of the first line.
    float lines(std::span<const std::string> text, vec2 at, const text_style& style) const;
    /// The room that `lines` takes, in whole pixels.
    vec2 size_of(std::span<const std::string> text, const text_style& style) const;
    static float line_height(const text_style& style) { return std::round(style.size * 1.4F); }
};

/// A name from a file, with spaces for its underscores.
std::string in_words(std::string name);

/// As minutes and seconds.
std::string clock_text(double seconds);

} // namespace vigil::view
