#include "game/platform/desktop/desktop.hpp"

#include <ft2build.h>
#include <windows.h>
#include FT_FREETYPE_H

#include <array>

namespace vigil::platform {

desktop::desktop(std::string_view /*advice*/) {}

bool desktop::shows(window_id window) const {
    return IsIconic(reinterpret_cast<HWND>(window)) == 0;
}

float desktop::scale() const {
    return static_cast<float>(GetDpiForSystem()) / USER_DEFAULT_SCREEN_DPI;
}

char32_t desktop::typed_by(std::size_t scan_code) const {
    const UINT virtual_key = MapVirtualKeyW(static_cast<UINT>(scan_code), MAPVK_VSC_TO_VK);
    // The top bit marks a dead key.
    return MapVirtualKeyW(virtual_key, MAPVK_VK_TO_CHAR) & 0xFFFFU;
}

void desktop::send_only_true_releases() {}

void desktop::watch_keys(window_id /*window*/) {}

std::size_t desktop::next_scan_code(bool /*pressed*/) {
    return 0;
}

void desktop::when_lost(std::function<int()> /*last_words*/) {}

std::optional<font_file> installed_font_with(char32_t character) {
    // Windows' own interface fonts, which between them have most scripts.
    constexpr std::array names{"segoeui.ttf", "seguisym.ttf", "msyh.ttc",     "YuGothR.ttc", "malgun.ttf",
                               "Nirmala.ttf", "Nirmala.ttc",  "LeelawUI.ttf", "ebrima.ttf",  "arial.ttf"};
    std::array<wchar_t, MAX_PATH> system{};
    GetWindowsDirectoryW(system.data(), system.size());
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    // It closes its faces too.
    const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owned(library, FT_Done_FreeType);
    for (const char* name : names) {
        const std::filesystem::path file = std::filesystem::path(system.data()) / "Fonts" / name;
        FT_Face face = nullptr;
        if (FT_New_Face(library, file.string().c_str(), 0, &face) == 0 &&
            FT_Get_Char_Index(face, character) != 0) {
            return font_file{file};
        }
    }
    return std::nullopt;
}

void silently(const std::function<void()>& work) {
    work();
}

} // namespace vigil::platform
