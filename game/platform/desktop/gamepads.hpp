#pragma once

#include "game/platform/desktop/event.hpp"

#include <bitset>

namespace vigil::platform {

/// Every pad that is plugged in, now or later, as one. SDL knows each make's buttons by name, which SFML does
/// not.
class gamepads {
public:
    gamepads();
    gamepads(const gamepads&) = delete;
    gamepads& operator=(const gamepads&) = delete;
    ~gamepads();

    std::optional<event> poll();
    /// What is printed on that button of the pad that was last used.
    std::string_view label_of(key button) const;

private:
    enum class make : std::uint8_t { xbox, playstation, nintendo };

    std::optional<event> move_axis(int axis, float position);

    make last_used_ = make::xbox;
    std::array<vec2, 2> sticks_;
    std::bitset<2> triggers_;
};

} // namespace vigil::platform
