#pragma once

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

private:
    std::shared_ptr<void> connection_;
};

} // namespace vigil::view
