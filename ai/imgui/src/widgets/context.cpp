#include <vigil/ui/context.hpp>

#include <vigil/ui/theme.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::ui {
namespace {

/// Beside ImGui's current context, which is as global.
context* innermost = nullptr;

struct plain_spelling {
    unsigned character;
    std::string_view sign;
    std::string_view plain;
};

/// The signs that the panels use and most fonts are loaded without.
constexpr std::array<plain_spelling, 7> plain_spellings{{{0x203a, "›", ">"},
                                                         {0x2026, "…", "..."},
                                                         {0x2192, "→", "->"},
                                                         {0x2212, "−", "-"},
                                                         {0x2019, "’", "'"},
                                                         {0x201c, "“", "\""},
                                                         {0x201d, "”", "\""}}};

} // namespace

sized_font font_source::font_for(face /*which*/, std::string_view /*words*/) {
    return {ImGui::GetFont(), ImGui::GetFontSize()};
}

std::string font_source::as_drawn(std::string_view line) {
    std::string drawn(line);
    for (const auto& [character, sign, plain] : plain_spellings) {
        for (std::size_t at = drawn.find(sign); at != drawn.npos && !has_glyph(*ImGui::GetFont(), character);
             at = drawn.find(sign, at)) {
            drawn.replace(at, sign.size(), plain);
        }
    }
    return drawn;
}

float font_source::scale() const {
    return std::max(1.0F, ImGui::GetFontSize() / 16);
}

context& context::current() {
    IM_ASSERT(innermost != nullptr && "Draw panels inside a vigil::ui::scope");
    return *innermost;
}

font_source& present_fonts() {
    static font_source plain;
    return context::current().fonts != nullptr ? *context::current().fonts : plain;
}

scope::scope(context& used) : outer_(std::exchange(innermost, &used)), host_style_(ImGui::GetStyle()) {
    used.widgets.clear();
    used.claims_keys = false;
    used.scale = present_fonts().scale();
    apply_theme(ImGui::GetStyle(), used.scale);
}

scope::~scope() {
    ImGui::GetStyle() = host_style_;
    innermost = outer_;
}

void name_widget(std::string_view name, const box& place) {
    if (!context::current().lists_widgets || name.empty()) {
        return;
    }
    const ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const box clip{from_imgui(canvas.GetClipRectMin()), from_imgui(canvas.GetClipRectMax())};
    if (clip.overlaps(place)) {
        context::current().widgets.push_back(
            {std::string(name), {clip.nearest_to(place.low), clip.nearest_to(place.high)}});
    }
}

} // namespace vigil::ui
