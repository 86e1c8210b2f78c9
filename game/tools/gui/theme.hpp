#pragma once

#include "game/view/draw/box.hpp"
#include "game/view/draw/palette.hpp"

#include <imgui.h>

namespace vigil::tools {

using view::box;
using view::colour;
namespace palette = view::palette;

/// The shades that panels need beyond the game's palette.
namespace theme {

inline constexpr colour panel = palette::panel;
inline constexpr colour raised = palette::panel_raised;
inline constexpr colour line = palette::panel_edge;
inline constexpr colour text = palette::text;
inline constexpr colour muted = palette::text_muted;
inline constexpr colour accent = palette::accent;
/// Behind a graph or a timeline.
inline constexpr colour sunken = palette::night;
inline constexpr colour hovered = mix(raised, line, 0.7F);
inline constexpr colour faint = mix(line, muted, 0.45F);

} // namespace theme

/// How much larger than at 1280 x 720 panels are in a window of this size. They grow less than it does.
float panel_scale(vec2 window_size);

/// A length designed for 1280 x 720, in whole pixels at the present scale.
float px(float length);

void apply_theme(float scale);

inline ImVec2 to_imgui(vec2 point) {
    return {point.x, point.y};
}

inline vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

/// Dimmed between `ImGui::BeginDisabled` and `ImGui::EndDisabled`.
ImU32 to_imgui(colour paint);

void fill_box(ImDrawList& canvas, const box& area, colour paint, float rounding = 0);
void outline_box(ImDrawList& canvas, const box& area, colour paint, float rounding = 0, float width = 1);

} // namespace vigil::tools
