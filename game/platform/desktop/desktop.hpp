#pragma once

#include "game/platform/desktop/keys.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

// What a window needs of the system that SFML cannot tell. Each system has its own `desktop.cpp`.
namespace vigil::platform {

using window_id = std::uintptr_t;

class desktop {
public:
    /// With no display, where SFML would abort, it throws an error that ends with the advice.
    explicit desktop(std::string_view advice);

    /// False for a window that is minimised or on another workspace.
    bool shows(window_id window) const;
    /// How much larger than usual the user wants things drawn, as on a dense screen.
    float scale() const;
    /// What the user's layout types with the key of that PC scan code, or 0.
    char32_t typed_by(std::size_t scan_code) const;

    /// X sends a release before each repeat of a held key, and SFML lets one through if it reads between the
    /// two. This stops them at the source, for the window whose OpenGL context is active.
    static void send_only_true_releases();

    /// SFML 2.5 does not say where a key is. After `watch_keys`, this gives the PC scan code of each of that
    /// window's presses and releases in turn.
    void watch_keys(window_id window);
    std::size_t next_scan_code(bool pressed);

    /// Xlib cannot go on once any connection of the program's breaks, as at a log-out. `last_words` is then
    /// called in the middle of whatever was being done. It must not draw, and returns the exit status.
    static void when_lost(std::function<int()> last_words);

private:
    std::shared_ptr<void> connection_;
};

struct font_file {
    std::filesystem::path path;
    /// Which face of a collection such as a .ttc file.
    int face = 0;

    friend bool operator==(const font_file&, const font_file&) = default;
};

/// The installed font that best draws a character. A search takes milliseconds: keep the answer.
std::optional<font_file> installed_font_with(char32_t character);

/// Drops whatever `work` prints to standard error, as sound drivers do when they find no device.
void silently(const std::function<void()>& work);

} // namespace vigil::platform
