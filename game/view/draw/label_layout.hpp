#pragma once

#include "game/view/draw/box.hpp"

#include <cstdint>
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
    /// Takes `wanted`, or else the first free place a little beside or above it. Empty when there is none.
    std::optional<box> place(const box& wanted);
    /// The same for a label that lasts: it stays where it was put, relative to `wanted`, while that is free.
    std::optional<box> place(const box& wanted, std::uint64_t identity);

private:
    struct choice {
        std::uint64_t identity;
        std::size_t shift;
    };

    /// Tries `shift` first, and leaves in it the one that was taken.
    std::optional<box> place_from(const box& wanted, std::size_t& shift);

    /// Of the latest lasting labels. Unlike the rest, it outlives the frame.
    std::vector<choice> choices_;
    box window_;
    std::vector<box> taken_;
};

} // namespace vigil::view
