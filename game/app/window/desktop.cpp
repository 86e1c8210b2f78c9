#include "game/app/window/desktop.hpp"

#include <stdexcept>

#include <X11/Xlib.h>

namespace vigil::app {

desktop::desktop() {
    Display* opened = XOpenDisplay(nullptr);
    if (opened == nullptr) {
        throw std::runtime_error(
            "there is no display to open a window on; `vigil sim` runs a level without one, "
            "`vigil replay --headless` a recording, and `xvfb-run` lends one for a screenshot");
    }
    connection_ = std::shared_ptr<Display>(opened, XCloseDisplay);
}

bool desktop::shows(unsigned long window) const {
    XWindowAttributes attributes{};
    XGetWindowAttributes(static_cast<Display*>(connection_.get()), window, &attributes);
    return attributes.map_state == IsViewable;
}

} // namespace vigil::app
