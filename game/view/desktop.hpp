#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace vigil::view {

/// A connection to the X server, for what SFML cannot tell.
class desktop {
public:
    /// With no display, where SFML would abort, it throws an error that ends with the advice.
    explicit desktop(std::string_view advice);

    /// False for a window that is minimised or on another workspace.
    bool shows(unsigned long window) const;

    /// Xlib cannot go on once any connection of the program's breaks, as at a log-out. `last_words` is then
    /// called in the middle of whatever was being done. It must not draw, and returns the exit status.
    static void when_lost(std::function<int()> last_words);

private:
    std::shared_ptr<void> connection_;
};

} // namespace vigil::view
