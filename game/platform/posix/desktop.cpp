#include "game/platform/desktop/desktop.hpp"

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/Xlib.h>

namespace vigil::platform {
namespace {

/// X numbers the keys from 8.
constexpr std::size_t first_key_code = 8;

std::function<int()>& loss_handler() {
    static std::function<int()> handler;
    return handler;
}

/// Xlib would end the program when SFML asks about a window manager that has gone.
void forgive_missing_windows() {
    static const XErrorHandler usual = XSetErrorHandler([](Display* server, XErrorEvent* error) {
        return error->error_code == BadWindow ? 0 : usual(server, error);
    });
}

} // namespace

desktop::desktop(std::string_view advice) {
    Display* opened = XOpenDisplay(nullptr);
    if (opened == nullptr) {
        throw std::runtime_error("there is no display to draw on; " + std::string(advice));
    }
    connection_ = std::shared_ptr<Display>(opened, XCloseDisplay);
    forgive_missing_windows();
}

void desktop::when_lost(std::function<int()> last_words) {
    loss_handler() = std::move(last_words);
    // Ending in the usual way would run destructors that talk to the server.
    const XIOErrorHandler end = [](Display*) -> int { std::_Exit(std::exchange(loss_handler(), nullptr)()); };
    XSetIOErrorHandler(loss_handler() ? end : nullptr);
}

bool desktop::shows(window_id window) const {
    XWindowAttributes attributes{};
    XGetWindowAttributes(static_cast<Display*>(connection_.get()), window, &attributes);
    return attributes.map_state == IsViewable;
}

float desktop::scale() const {
    constexpr float usual_dpi = 96;
    const char* dpi = XGetDefault(static_cast<Display*>(connection_.get()), "Xft", "dpi");
    return dpi != nullptr ? std::max(1.F, std::strtof(dpi, nullptr) / usual_dpi) : 1;
}

char32_t desktop::typed_by(std::size_t scan_code) const {
    auto* server = static_cast<Display*>(connection_.get());
    XkbStateRec state{};
    XkbGetState(server, XkbUseCoreKbd, &state);
    const KeySym symbol =
        XkbKeycodeToKeysym(server, static_cast<KeyCode>(scan_code + first_key_code), state.group, 0);
    // Up to there, a symbol's number is its character's.
    return symbol <= 0xff ? static_cast<char32_t>(symbol) : 0;
}

void desktop::send_only_true_releases() {
    if (Display* server = glXGetCurrentDisplay()) {
        XkbSetDetectableAutoRepeat(server, True, nullptr);
    }
}

void desktop::watch_keys(window_id window) {
    auto* server = static_cast<Display*>(connection_.get());
    // Both connections must see the same presses and releases.
    XkbSetDetectableAutoRepeat(server, True, nullptr);
    XSelectInput(server, window, KeyPressMask | KeyReleaseMask);
    XSync(server, True);
}

std::size_t desktop::next_scan_code(bool pressed) {
    auto* server = static_cast<Display*>(connection_.get());
    XSync(server, False);
    for (XEvent seen{}; XPending(server) > 0;) {
        XNextEvent(server, &seen);
        if (seen.type == (pressed ? KeyPress : KeyRelease)) {
            return seen.xkey.keycode - first_key_code;
        }
    }
    return 0;
}

std::optional<font_file> installed_font_with(char32_t character) {
    using pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> characters(FcCharSetCreate(),
                                                                             FcCharSetDestroy);
    FcCharSetAddChar(characters.get(), character);
    const pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true:color=false")),
                         FcPatternDestroy);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    FcResult result{};
    const pattern best(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcCharSet* covered = nullptr;
    FcChar8* path = nullptr;
    int face = 0;
    // The best match need not have the character at all.
    if (!best || FcPatternGetCharSet(best.get(), FC_CHARSET, 0, &covered) != FcResultMatch ||
        FcCharSetHasChar(covered, character) == FcFalse ||
        FcPatternGetString(best.get(), FC_FILE, 0, &path) != FcResultMatch) {
        return std::nullopt;
    }
    FcPatternGetInteger(best.get(), FC_INDEX, 0, &face);
    return font_file{reinterpret_cast<const char*>(path), face};
}

void silently(const std::function<void()>& work) {
    const int error_output = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    work();
    dup2(error_output, STDERR_FILENO);
    close(error_output);
}

} // namespace vigil::platform
