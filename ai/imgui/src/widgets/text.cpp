#include <vigil/ui/text.hpp>

#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>

namespace vigil::ui {
namespace {

/// ImGui sets every script from left to right, and joins no letters.
std::string as_drawn(std::string_view words) {
    std::string drawn;
    for (std::size_t end = words.find('\n'); end != words.npos; end = words.find('\n')) {
        drawn += present_fonts().as_drawn(words.substr(0, end)) + '\n';
        words.remove_prefix(end + 1);
    }
    return drawn + present_fonts().as_drawn(words);
}

} // namespace

vec2 measure(std::string_view words, face typeface) {
    const std::string drawn = as_drawn(words);
    const auto [font, size] = present_fonts().font_for(typeface, drawn);
    if (drawn.empty()) {
        return {0, size};
    }
    return from_imgui(font->CalcTextSizeA(size, FLT_MAX, 0, drawn.data(), drawn.data() + drawn.size()));
}

std::string fit_text(std::string_view words, float width, face typeface) {
    const std::string_view line = words.substr(0, words.find('\n'));
    if (line.empty() || (line == words && measure(line, typeface).x <= width + 0.5F)) {
        return std::string(line);
    }
    constexpr std::string_view ellipsis = "…";
    const auto [font, size] = present_fonts().font_for(typeface, line);
    const char* cut = nullptr;
    font->CalcTextSizeA(size, width - measure(ellipsis, typeface).x, 0, line.data(),
                        line.data() + line.size(), &cut);
    return std::string(line.substr(0, static_cast<std::size_t>(cut - line.data()))).append(ellipsis);
}

void draw_text(ImDrawList& canvas, vec2 corner, std::string_view words, colour ink, face typeface,
               float zoom) {
    if (words.empty()) {
        return;
    }
    const std::string drawn = as_drawn(words);
    const auto [font, size] = present_fonts().font_for(typeface, drawn);
    canvas.AddText(font, size * zoom, to_imgui(whole_pixels(corner)), to_imgui(ink), drawn.data(),
                   drawn.data() + drawn.size());
}

void text(std::string_view words, colour ink, face typeface) {
    const std::string drawn = as_drawn(words);
    push_font(present_fonts().font_for(typeface, drawn));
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
    text(words, theme::muted, face::caption_strong);
}

std::string fixed(double number, int places) {
    std::array<char, 400> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                         std::chars_format::fixed, places)
                               .ptr};
}

std::string with_key(std::string_view tip, std::string_view key_name) {
    return context::current().has_function_keys ? std::string(tip).append(" (").append(key_name).append(")")
                                                : std::string(tip);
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

} // namespace vigil::ui
