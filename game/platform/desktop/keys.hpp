#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace vigil::platform {

/// Anything that can be pressed. The keyboard's are in SFML's order, and a pad's buttons are named by where
/// they are on an Xbox pad.
// clang-format off
enum class key : std::uint8_t {
    none,
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
    escape, left_ctrl, left_shift, left_alt, left_system, right_ctrl, right_shift, right_alt, right_system, menu,
    left_bracket, right_bracket, semicolon, comma, period, quote, slash, backslash, grave, equal, hyphen,
    space, enter, backspace, tab, page_up, page_down, end, home, insert, del,
    add, subtract, multiply, divide, left, right, up, down,
    numpad_0, numpad_1, numpad_2, numpad_3, numpad_4, numpad_5, numpad_6, numpad_7, numpad_8, numpad_9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    mouse_left, mouse_right, mouse_middle, mouse_4, mouse_5,
    pad_a, pad_b, pad_x, pad_y, pad_back, pad_guide, pad_start, pad_left_stick, pad_right_stick, pad_lb, pad_rb,
    pad_up, pad_down, pad_left, pad_right, pad_lt, pad_rt,
};

/// As files write them.
inline constexpr auto key_names = std::to_array<std::string_view>({
    "",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "Esc", "Ctrl", "Shift", "Alt", "System", "Right Ctrl", "Right Shift", "Right Alt", "Right System", "Menu",
    "[", "]", ";", ",", ".", "'", "/", "\\", "`", "=", "-",
    "Space", "Enter", "Backspace", "Tab", "Page Up", "Page Down", "End", "Home", "Insert", "Delete",
    "Num +", "Num -", "Num *", "Num /", "Left", "Right", "Up", "Down",
    "Num 0", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8", "Num 9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "LMB", "RMB", "MMB", "Mouse 4", "Mouse 5",
    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Guide", "Pad Start", "Pad LS", "Pad RS", "Pad LB", "Pad RB",
    "Pad Up", "Pad Down", "Pad Left", "Pad Right", "Pad LT", "Pad RT",
});
// clang-format on

constexpr std::size_t index_of(key which) {
    return static_cast<std::size_t>(which);
}

inline constexpr std::size_t key_count = key_names.size();
static_assert(key_count == index_of(key::pad_rt) + 1);

constexpr key key_after(key first, int steps) {
    return static_cast<key>(static_cast<int>(first) + steps);
}

constexpr bool is_on_pad(key which) {
    return which >= key::pad_a;
}

/// The key that types this on a US keyboard.
constexpr key key_typing(char character) {
    for (std::size_t index = 0; index < key_count; ++index) {
        if (key_names[index] == std::string_view(&character, 1)) {
            return static_cast<key>(index);
        }
    }
    return key::none;
}

/// The keys that layouts move about, by their PC scan codes. A space is some other key.
inline constexpr std::string_view typing_keys = "  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";

/// What is printed on the user's own keys and pad, by `index_of`.
using key_labels = std::array<std::string, key_count>;

} // namespace vigil::platform
