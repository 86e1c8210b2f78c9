#include "game/view/desktop.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include <X11/Xlib.h>

namespace vigil::view {
namespace {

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

bool desktop::shows(unsigned long window) const {
    XWindowAttributes attributes{};
    XGetWindowAttributes(static_cast<Display*>(connection_.get()), window, &attributes);
    return attributes.map_state == IsViewable;
}

} // namespace vigil::view
