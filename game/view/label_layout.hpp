#pragma once

#include "game/view/box.hpp"

#include <optional>
#include <vector>

namespace vigil::view {

/// Shares out the window's pixels in one frame, so that no label is drawn over another. First come, first
/// served.
class label_layout {
public:
    /// Starts a frame in which all of `window` is free.
    void reset(const box& window);
    /// Takes an area whether or not it is free.
    void reserve(const box& area) { taken_.push_back(area); }
    bool is_free(const box& area) const;
    /// Takes `wanted`, or else the first free place a little above or beside it. Empty when there is none.
    std::optional<box> place(const box& wanted);

private:
    box window_;
    std::vector<box> taken_;
};

} // namespace vigil::view
