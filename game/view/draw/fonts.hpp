#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::view {

enum class font_weight { regular, bold };

struct font_file {
    std::filesystem::path path;
    /// Which face of a collection such as a .ttc file.
    int face = 0;

    friend bool operator==(const font_file&, const font_file&) = default;
};

/// Inter, which ships with the game.
font_file interface_font(font_weight weight);

/// The installed font that best draws a character which Inter lacks. A search takes milliseconds: keep the
/// answer.
std::optional<font_file> installed_font_with(char32_t character);

std::u32string decode_utf8(std::string_view text);

} // namespace vigil::view
