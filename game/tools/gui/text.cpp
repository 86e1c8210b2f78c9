#include "game/tools/gui/text.hpp"

#include "game/tools/gui/gui_state.hpp"
#include "game/view/draw/bidi.hpp"

#include <cfloat>
#include <cmath>

namespace vigil::tools {
namespace {

/// ImGui sets every script from left to right, and joins no letters.
std::string as_drawn(std::string_view words) {
    std::string drawn;
    for (std::size_t end = words.find('\n'); end != words.npos; end = words.find('\n')) {
        drawn += view::visual_order(words.substr(0, end)) + '\n';
        words.remove_prefix(end + 1);
    }
    return drawn + view::visual_order(words);
}

ImFont& font_with(std::string_view words, face typeface) {
    font_atlas& atlas = gui_state::current().fonts;
    atlas.require(words);
    return *atlas.font(typeface);
}

} // namespace

vec2 measure(std::string_view words, face typeface) {
    const std::string drawn = as_drawn(words);
    ImFont& font = font_with(drawn, typeface);
    if (drawn.empty()) {
        return {0, font.FontSize};
    }
    return from_imgui(
        font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, drawn.data(), drawn.data() + drawn.size()));
}

std::string fit_text(std::string_view words, float width, face typeface) {
    const std::string_view line = words.substr(0, words.find('\n'));
    if (line.empty() || (line == words && measure(line, typeface).x <= width + 0.5F)) {
        return std::string(line);
    }
    constexpr std::string_view ellipsis = "…";
    ImFont& font = font_with(line, typeface);
    const char* cut = nullptr;
    font.CalcTextSizeA(font.FontSize, width - measure(ellipsis, typeface).x, 0, line.data(),
                       line.data() + line.size(), &cut);
    return std::string(line.substr(0, static_cast<std::size_t>(cut - line.data()))).append(ellipsis);
}

void draw_text(ImDrawList& canvas, vec2 corner, std::string_view words, colour ink, face typeface,
               float zoom) {
    if (words.empty()) {
        return;
    }
    const std::string drawn = as_drawn(words);
    ImFont& font = font_with(drawn, typeface);
    canvas.AddText(&font, font.FontSize * zoom, to_imgui(view::whole_pixels(corner)), to_imgui(ink),
                   drawn.data(), drawn.data() + drawn.size());
}

void text(std::string_view words, colour ink, face typeface) {
    const std::string drawn = as_drawn(words);
    ImGui::PushFont(&font_with(drawn, typeface));
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(ink.red, ink.green, ink.blue, ink.alpha));
    ImGui::TextUnformatted(drawn.data(), drawn.data() + drawn.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void wrapped_text(std::string_view words, colour ink, face typeface) {
    ImGui::PushTextWrapPos(0);
    text(words, ink, typeface);
    ImGui::PopTextWrapPos();
}

void row_text(std::string_view words, colour ink, face typeface) {
    const vec2 size = measure(words, typeface);
    const float height = ImGui::GetFrameHeight();
    draw_text(*ImGui::GetWindowDrawList(),
              from_imgui(ImGui::GetCursorScreenPos()) + vec2{0, (height - size.y) / 2}, words, ink, typeface);
    ImGui::Dummy({size.x, height});
}

void heading(std::string_view words) {
    ImGui::Dummy({0, px(2)});
    text(words, theme::muted, face::small_strong);
}

void show_tip(std::string_view words) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(340));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void tooltip(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsItemActive()) {
        show_tip(words);
    }
}

} // namespace vigil::tools
