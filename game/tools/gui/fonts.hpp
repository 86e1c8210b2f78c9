#pragma once

#include "game/view/draw/fonts.hpp"

#include <vigil/ui/context.hpp>

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace vigil::tools {

/// The typefaces of the panels. It starts with Latin letters and gains other scripts as text asks for them.
class font_atlas final : public ui::font_source {
public:
    ui::sized_font font_for(ui::face which, std::string_view words) override;
    std::string as_drawn(std::string_view line) override;
    float scale() const override { return scale_; }

    /// Call between frames. True when the atlas was built anew, so that its texture is out of date.
    bool refresh(float scale);

private:
    void require(std::string_view text);

    std::array<ui::sized_font, 5> fonts_{};
    /// Each character asked for, with the font to take it from if ours lacks it.
    std::map<char32_t, std::optional<view::font_file>> extra_characters_;
    /// The characters of our font and of each fallback. ImGui keeps pointers to them.
    std::vector<std::vector<ImWchar>> ranges_;
    float scale_ = 0;
    bool stale_ = true;
};

} // namespace vigil::tools
