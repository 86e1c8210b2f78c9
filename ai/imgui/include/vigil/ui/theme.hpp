#pragma once

#include <vigil/ui/box.hpp>
#include <vigil/ui/colour.hpp>

#include <imgui.h>

namespace vigil::ui {

/// A length designed for a body font of 16 pixels, in whole pixels at the present scale.
float px(float length);

void apply_theme(ImGuiStyle& style, float scale);

inline ImVec2 to_imgui(vec2 point) {
    return {point.x, point.y};
}

inline vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

inline vec2 pointer() {
    return from_imgui(ImGui::GetMousePos());
}

/// Dimmed between `ImGui::BeginDisabled` and `ImGui::EndDisabled`.
ImU32 to_imgui(colour paint);

void fill_box(ImDrawList& canvas, const box& area, colour paint, float rounding = 0);
void outline_box(ImDrawList& canvas, const box& area, colour paint, float rounding = 0, float width = 1);

} // namespace vigil::ui
