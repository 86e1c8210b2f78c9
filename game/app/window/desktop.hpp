#pragma once

#include <memory>

namespace vigil::app {

/// A connection to the X server, for what SFML cannot tell.
class desktop {
public:
    /// Throws, naming the commands that need no display, where SFML would abort.
    desktop();

    /// False for a window that is minimised or on another workspace.
    bool shows(unsigned long window) const;

private:
    std::shared_ptr<void> connection_;
};

} // namespace vigil::app
