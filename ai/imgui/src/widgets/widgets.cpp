#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::ui {
namespace {

struct pressable {
    box place;
    bool pressed = false;
    bool hovered = false;
};

void push_label(std::string_view label) {
    // ImGui hashes only what follows "###" in a string.
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(label)));
}

pressable make_pressable(std::string_view label, float width) {
    push_label(label);
    const bool pressed = ImGui::InvisibleButton("##", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
    ImGui::PopID();
    name_widget(label, last_widget());
    return {last_widget(), pressed, ImGui::IsItemHovered()};
}

void draw_button_frame(const pressable& widget, bool lit) {
    const colour plain = widget.hovered ? theme::hovered : theme::raised;
    const colour fill = lit ? mix(plain, theme::accent, 0.28F) : plain;
    fill_box(*ImGui::GetWindowDrawList(), widget.place, fill, px(4));
}

void draw_centred(const box& place, std::string_view label, colour ink) {
    draw_text(*ImGui::GetWindowDrawList(), place.centre() - measure(label) / 2, label, ink);
}

} // namespace

void begin_panel(const char* id, const box& place, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(place.low), ImGuiCond_Always, {0, place.size().y == 0 ? 1.0F : 0.0F});
    ImGui::SetNextWindowSize(to_imgui(place.size()));
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoFocusOnAppearing);
}

bool begin_dialog(const char* id) {
    if (!ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({px(460), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    const bool is_open =
        ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(3);
    return is_open;
}

float button_width(std::string_view label) {
    return std::ceil(measure(label).x) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool button(std::string_view label, bool lit) {
    const pressable widget = make_pressable(label, button_width(label));
    draw_button_frame(widget, lit);
    draw_centred(widget.place, label, lit ? mix(theme::accent, theme::text, 0.5F) : theme::text);
    return widget.pressed;
}

bool guarded_button(std::string_view label, bool enabled, std::string_view tip) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = button(label);
    ImGui::EndDisabled();
    tooltip(tip);
    return pressed;
}

bool icon_button(icon which, std::string_view tip, bool lit) {
    const pressable widget = make_pressable(tip, ImGui::GetFrameHeight());
    draw_button_frame(widget, lit);
    draw_icon(*ImGui::GetWindowDrawList(), which, widget.place.centre(), px(11),
              lit ? theme::accent : theme::text);
    tooltip(tip);
    return widget.pressed;
}

bool guarded_icon(icon which, bool enabled, std::string_view tip) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = icon_button(which, tip);
    ImGui::EndDisabled();
    return pressed;
}

bool tab(std::string_view label, bool chosen) {
    const pressable widget = make_pressable(label, button_width(label));
    draw_centred(widget.place, label, chosen || widget.hovered ? theme::text : theme::muted);
    if (chosen) {
        const box& place = widget.place;
        fill_box(*ImGui::GetWindowDrawList(),
                 {{place.low.x + px(4), place.high.y - px(2)}, place.high - vec2{px(4), 0}}, theme::accent);
    }
    return widget.pressed;
}

bool list_row(std::string_view label, bool chosen, std::string_view detail) {
    const vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float detail_width = detail.empty() ? 0 : measure(detail, face::caption).x + px(16);
    const float wanted = std::min(measure(label).x + detail_width, px(320));
    const bool grows = window_fits_its_contents();
    const float width = std::max(ImGui::GetContentRegionAvail().x, grows ? wanted : 1);
    const float height = ImGui::GetTextLineHeight() + px(2);

    push_label(label);
    const bool pressed = ImGui::Selectable("##", chosen, 0, {width, height});
    ImGui::PopID();
    name_widget(label, last_widget());
    if (ImGui::IsItemVisible()) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        draw_text(canvas, corner + vec2{0, px(1)}, fit_text(label, width - detail_width), theme::text);
        const vec2 detail_size = measure(detail, face::caption);
        draw_text(canvas, corner + vec2{width - detail_size.x, (height - detail_size.y) / 2}, detail,
                  theme::muted, face::caption);
    }
    return pressed;
}

bool toggle(std::string_view label, bool& on) {
    const vec2 track{px(26), px(14)};
    const float gap = label.empty() ? 0 : px(8);
    const pressable widget = make_pressable(label, track.x + gap + measure(label).x);
    on = on != widget.pressed;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const box slot = box::at({widget.place.low.x, widget.place.centre().y - track.y / 2}, track);
    const colour off_fill = widget.hovered ? theme::faint : theme::line;
    fill_box(canvas, slot, on ? theme::accent : off_fill, track.y / 2);
    const float knob = on ? slot.high.x - track.y / 2 : slot.low.x + track.y / 2;
    canvas.AddCircleFilled({knob, slot.centre().y}, track.y / 2 - px(2),
                           to_imgui(on ? theme::panel : theme::muted));
    draw_text(canvas, {slot.high.x + gap, slot.centre().y - measure(label).y / 2}, label, theme::text);
    return widget.pressed;
}

bool begin_choice(const char* id, std::string_view current) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const box place =
        box::at(from_imgui(ImGui::GetCursorScreenPos()), {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    const vec2 padding = from_imgui(ImGui::GetStyle().FramePadding);
    name_widget(std::string("field ") + id, place);
    const std::string hidden_label = std::string("##") + id;
    const bool open = ImGui::BeginCombo(hidden_label.c_str(), "",
                                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    draw_text(canvas, place.low + padding, fit_text(current, place.size().x - padding.x - place.size().y),
              theme::text);
    draw_icon(canvas, icon::down, {place.high.x - place.size().y / 2, place.centre().y}, px(10),
              theme::muted);
    return open;
}

box last_widget() {
    return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

} // namespace vigil::ui
