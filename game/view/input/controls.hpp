#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vigil::view {

/// What the player last touched, which decides the hints that are shown.
enum class device : std::uint8_t { keyboard, gamepad };

struct control {
    std::string_view action;
    std::string_view key;
    /// Empty when the gamepad has none.
    std::string_view pad;

    constexpr std::string_view on(device used) const {
        return used == device::gamepad && !pad.empty() ? pad : key;
    }
};

namespace controls {

inline constexpr control move{"Move", "WASD", "L stick"};
inline constexpr control aim{"Aim", "Mouse", "R stick"};
inline constexpr control run{"Run", "Shift", "RB"};
inline constexpr control sneak{"Sneak", "Ctrl", "LB"};
inline constexpr control attack{"Strike", "LMB", "X"};
inline constexpr control shoot{"Shoot", "RMB", "RT"};
inline constexpr control stone{"Stone", "Q", "Y"};
inline constexpr control flashbang{"Flashbang", "G", "LT"};
inline constexpr control use{"Use", "E", "A"};
inline constexpr control reload{"Reload", "R", "B"};
inline constexpr control pause{"Menu", "Esc", "Start"};
inline constexpr control restart{"Restart", "Backspace", "Back"};
inline constexpr control overlay{"AI overlay", "F1"};
inline constexpr control editor{"Editor", "F2"};
inline constexpr control scenario{"Save as a test", "F9"};
inline constexpr control full_screen{"Full screen", "F11"};
inline constexpr control screenshot{"Screenshot", "F12"};
inline constexpr control mute{"Mute", "M"};
inline constexpr std::array<control, 4> buy{
    {{"Buy", "1", "↑"}, {"Buy", "2", "→"}, {"Buy", "3", "↓"}, {"Buy", "4", "←"}}};

/// Along the bottom of the window.
inline constexpr std::array essential{move, run, sneak, attack, shoot, stone, use, overlay, editor, pause};
/// On the pause screen.
inline constexpr std::array all{move,    aim,       run,      sneak,       attack,     shoot,
                                stone,   flashbang, use,      reload,      pause,      restart,
                                overlay, editor,    scenario, full_screen, screenshot, mute};

} // namespace controls
} // namespace vigil::view
