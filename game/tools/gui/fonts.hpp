#pragma once

#include "game/view/draw/fonts.hpp"

#include <array>
#include <map>
#include <optional>
#include <string_view>

struct ImFont;

namespace vigil::tools {

enum class face { body, strong, small, small_strong, title };

/// The typefaces of the panels. It starts with Latin letters and gains other scripts as text asks for them.
class font_atlas {
public:
    ImFont* font(face which) const { return fonts_[static_cast<std::size_t>(which)]; }
    float scale() const { return scale_; }

    /// Asks for the characters of this text. Those that are new can be drawn from the next frame on.
    void require(std::string_view text);

    /// Call between frames. True when the atlas was built anew, so that its texture is out of date.
    bool refresh(float scale);

private:
    std::array<ImFont*, 5> fonts_{};
    /// Each character asked for, with the font to take it from if ours lacks it.
    std::map<char32_t, std::optional<view::font_file>> extra_characters_;
    float scale_ = 0;
    bool stale_ = true;
};

} // namespace vigil::tools
