#include "game/tools/gui/fonts.hpp"

#include "game/tools/gui/imgui_backend.hpp"
#include "game/view/draw/bidi.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace vigil::tools {
namespace {

struct face_design {
    float height;
    view::font_weight weight;
};

constexpr std::array<face_design, 5> face_designs{{{16, view::font_weight::regular},
                                                   {16, view::font_weight::bold},
                                                   {14, view::font_weight::regular},
                                                   {14, view::font_weight::bold},
                                                   {21, view::font_weight::bold}}};

/// Pairs of first and last characters: Latin-1, dashes and quotes, the ellipsis, angle quotes, arrows, minus.
constexpr std::array<ImWchar, 12> usual_characters{0x20,   0xff,   0x2013, 0x201d, 0x2026, 0x2026,
                                                   0x2039, 0x203a, 0x2190, 0x2193, 0x2212, 0x2212};

/// Bounds the texture, and the time that a rebuild takes.
constexpr std::size_t most_extra_characters = 2000;

struct font_part {
    view::font_file file;
    std::vector<ImWchar> ranges;
};

} // namespace

ui::sized_font font_atlas::font_for(ui::face which, std::string_view words) {
    require(words);
    return fonts_[static_cast<std::size_t>(which)];
}

std::string font_atlas::as_drawn(std::string_view line) {
    return view::visual_order(line);
}

void font_atlas::require(std::string_view text) {
    if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) {
        return;
    }
    for (const char32_t character : view::decode_utf8(text)) {
        const bool wanted = character > 0xff && character <= IM_UNICODE_CODEPOINT_MAX &&
                            !ui::has_glyph(*fonts_.front().font, character);
        if (wanted && !extra_characters_.contains(character) &&
            extra_characters_.size() < most_extra_characters) {
            extra_characters_.emplace(character, view::installed_font_with(character));
            stale_ = true;
        }
    }
}

bool font_atlas::refresh(float scale) {
    if (!stale_ && scale == scale_) {
        return false;
    }
    stale_ = false;
    scale_ = scale;

    std::vector<ImWchar> own(usual_characters.begin(), usual_characters.end());
    std::vector<font_part> fallbacks;
    for (const auto& [character, file] : extra_characters_) {
        own.insert(own.end(), 2, static_cast<ImWchar>(character));
        if (file) {
            const view::font_file& wanted = *file;
            const auto part = std::find_if(fallbacks.begin(), fallbacks.end(),
                                           [&](const font_part& other) { return other.file == wanted; });
            auto& ranges =
                (part == fallbacks.end() ? fallbacks.emplace_back(font_part{wanted}) : *part).ranges;
            ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
        }
    }
    own.push_back(0);
    for (font_part& part : fallbacks) {
        part.ranges.push_back(0);
    }

    ranges_.assign(1, own);
    for (const font_part& part : fallbacks) {
        ranges_.push_back(part.ranges);
    }

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    begin_fonts();
    for (std::size_t index = 0; index < face_designs.size(); ++index) {
        const float height = std::round(face_designs[index].height * scale);
        fonts_[index].size = height;
        fonts_[index].font =
            atlas.AddFontFromFileTTF(view::interface_font(face_designs[index].weight).path.string().c_str(),
                                     height, nullptr, ranges_.front().data());
        for (const font_part& part : fallbacks) {
            ImFontConfig merged;
            merged.MergeMode = true;
            merged.FontNo = part.file.face;
            atlas.AddFontFromFileTTF(part.file.path.string().c_str(), height, &merged,
                                     ranges_[static_cast<std::size_t>(&part - fallbacks.data()) + 1].data());
        }
    }
    finish_fonts();
    return true;
}

} // namespace vigil::tools
