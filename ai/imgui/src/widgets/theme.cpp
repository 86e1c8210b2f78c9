#include <vigil/ui/theme.hpp>

#include <vigil/ui/context.hpp>

#include <cmath>
#include <initializer_list>

namespace vigil::ui {

float px(float length) {
    return std::round(length * context::current().scale);
}

void apply_theme(ImGuiStyle& style, float scale) {
    const auto scaled = [&](float x, float y) {
        return ImVec2(std::floor(x * scale), std::floor(y * scale));
    };
    style.WindowPadding = scaled(10, 8);
    style.FramePadding = scaled(8, 4);
    style.ItemSpacing = scaled(6, 5);
    style.CellPadding = scaled(4, 2);
    style.WindowMinSize = scaled(8, 8);
    style.ScrollbarSize = std::floor(10 * scale);
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ScrollbarRounding =
        std::floor(4 * scale);
    style.WindowBorderSize = style.FrameBorderSize = 0;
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
    paint(theme::clear, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    paint(theme::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ResizeGrip, ImGuiCol_ScrollbarGrab,
                        ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong, ImGuiCol_ButtonActive,
                        ImGuiCol_HeaderActive});
    paint(theme::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    paint(theme::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                           ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(mix(theme::raised, theme::accent, 0.22F), {ImGuiCol_Header});
    paint(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                          ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget});
    paint(faded(theme::accent, 0.35F), {ImGuiCol_TextSelectedBg});
    paint(faded(theme::sunken, 0.6F), {ImGuiCol_ModalWindowDimBg});
}

ImU32 to_imgui(colour paint) {
    return ImGui::GetColorU32(IM_COL32(paint.red, paint.green, paint.blue, paint.alpha));
}

void fill_box(ImDrawList& canvas, const box& area, colour paint, float rounding) {
    canvas.AddRectFilled(to_imgui(area.low), to_imgui(area.high), to_imgui(paint), rounding);
}

void outline_box(ImDrawList& canvas, const box& area, colour paint, float rounding, float width) {
    const box middle = area.grown(-0.5F);
    canvas.PathRect(to_imgui(middle.low), to_imgui(middle.high), rounding);
    stroke_path(canvas, to_imgui(paint), width, true);
}

} // namespace vigil::ui
