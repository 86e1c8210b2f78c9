#include "game/view/desktop.hpp"

#include <stdexcept>
#include <string>

#include <X11/Xlib.h>

namespace vigil::view {

desktop::desktop(std::string_view advice) {
    Display* opened = XOpenDisplay(nullptr);
    if (opened == nullptr) {
        throw std::runtime_error("there is no display to draw on; " + std::string(advice));
    }
    connection_ = std::shared_ptr<Display>(opened, XCloseDisplay);
}

bool desktop::shows(unsigned long window) const {
    XWindowAttributes attributes{};
    XGetWindowAttributes(static_cast<Display*>(connection_.get()), window, &attributes);
    return attributes.map_state == IsViewable;
}

} // namespace vigil::view
