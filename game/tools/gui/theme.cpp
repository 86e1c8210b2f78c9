#include "game/tools/gui/theme.hpp"

#include "game/tools/gui/gui_state.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace vigil::tools {

float panel_scale(vec2 window_size) {
    const float growth = std::min(window_size.x / 1280, window_size.y / 720);
    const float scale = growth < 1 ? growth : std::pow(growth, 0.6F);
    // Each new scale means new fonts, so it moves in steps while a window is dragged.
    return std::max(0.75F, std::floor(scale * 8) / 8);
}

float px(float length) {
    return std::round(length * gui_state::current().fonts.scale());
}

void apply_theme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {4, 2};
    style.ScrollbarSize = 10;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ScrollbarRounding = 4;
    style.WindowMinSize = {8, 8};
    style.ScaleAllSizes(scale);
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.35F;

    const auto paint = [&](colour shade, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(shade.red, shade.green, shade.blue, shade.alpha);
        }
    };
    paint(theme::text, {ImGuiCol_Text});
    paint(theme::faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(theme::panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_MenuBarBg});
    paint(mix(theme::panel, theme::raised, 0.35F), {ImGuiCol_PopupBg, ImGuiCol_TableRowBgAlt});
    paint(palette::clear,
          {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight, ImGuiCol_ResizeGrip});
    paint(theme::line,
          {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight,
           ImGuiCol_TableBorderStrong, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(theme::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    paint(theme::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                           ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(mix(theme::raised, theme::accent, 0.22F), {ImGuiCol_Header, ImGuiCol_TabActive});
    paint(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                          ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget});
    paint(faded(theme::accent, 0.35F), {ImGuiCol_TextSelectedBg});
    paint(faded(palette::ink, 0.6F), {ImGuiCol_ModalWindowDimBg});
    ImGui::GetStyle() = style;
}

ImU32 to_imgui(colour paint) {
    return ImGui::GetColorU32(IM_COL32(paint.red, paint.green, paint.blue, paint.alpha));
}

void fill_box(ImDrawList& canvas, const box& area, colour paint, float rounding) {
    canvas.AddRectFilled(to_imgui(area.low), to_imgui(area.high), to_imgui(paint), rounding);
}

void outline_box(ImDrawList& canvas, const box& area, colour paint, float rounding, float width) {
    canvas.AddRect(to_imgui(area.low), to_imgui(area.high), to_imgui(paint), rounding, ImDrawFlags_None,
                   width);
}

} // namespace vigil::tools
