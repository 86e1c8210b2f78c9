#pragma once

#include "game/level/player_input.hpp"
#include "game/platform/desktop/keys.hpp"

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace vigil::view {

using platform::key;

/// What the player last touched, which decides the hints that are shown.
enum class device : std::uint8_t { keyboard, gamepad };

/// What can be bound, in the order of `action_declarations`.
enum class action : std::uint8_t {
    up,
    left,
    down,
    right,
    run,
    sneak,
    attack,
    shoot,
    stone,
    flashbang,
    use,
    reload,
    drag,
    map,
    buy_1,
    buy_2,
    buy_3,
    buy_4,
    pause,
    restart,
    mute,
};

/// Any of them does it. The first on each device is the one that hints show.
using bound_keys = std::array<key, 4>;

struct action_declaration {
    /// In the user's file.
    std::string_view name;
    std::string_view label;
    bound_keys defaults;
    level::button button = level::button::none;
};

inline constexpr auto action_declarations = std::to_array<action_declaration>({
    {"up", "Up", {key::w, key::up}},
    {"left", "Left", {key::a, key::left}},
    {"down", "Down", {key::s, key::down}},
    {"right", "Right", {key::d, key::right}},
    {"run", "Run", {key::left_shift, key::right_shift, key::pad_rb}},
    {"sneak", "Sneak", {key::left_ctrl, key::right_ctrl, key::c, key::pad_lb}},
    {"attack", "Strike", {key::mouse_left, key::space, key::pad_x}, level::button::attack},
    {"shoot", "Shoot", {key::mouse_right, key::f, key::pad_rt}, level::button::shoot},
    {"stone", "Stone", {key::q, key::pad_y}, level::button::throw_stone},
    {"flashbang", "Flashbang", {key::g, key::pad_lt}, level::button::throw_flashbang},
    {"use", "Use", {key::e, key::pad_a}, level::button::use},
    {"reload", "Reload", {key::r, key::pad_b}, level::button::reload},
    {"drag", "Drag a body", {key::x, key::pad_right_stick}, level::button::drag},
    {"map", "Map", {key::tab, key::pad_left_stick}},
    {"buy_1", "Buy the first", {key::digit_1, key::pad_up}, level::button::buy_1},
    {"buy_2", "Buy the second", {key::digit_2, key::pad_right}, level::button::buy_2},
    {"buy_3", "Buy the third", {key::digit_3, key::pad_down}, level::button::buy_3},
    {"buy_4", "Buy the fourth", {key::digit_4, key::pad_left}, level::button::buy_4},
    {"pause", "Menu", {key::p, key::pad_start}},
    {"restart", "Restart", {key::backspace, key::pad_back}},
    {"mute", "Mute", {key::m}},
});

constexpr const action_declaration& declaration_of(action which) {
    return action_declarations[static_cast<std::size_t>(which)];
}

/// A key cap and what it does.
struct hint {
    std::string key;
    std::string_view does;
};

/// Which keys and buttons do what, and how to name them to this user.
class controls {
public:
    controls();

    /// Takes in the user's file, if there is one. Throws `json::load_error` and changes nothing if it is
    /// wrong.
    void load(const std::filesystem::path& file);
    void save(const std::filesystem::path& file) const;

    /// Esc and the function keys always work the menus and tools.
    static bool can_bind(key position);
    /// Makes this the only key for it on that device. An action that is left with none gets the one replaced.
    void bind(action which, key position);
    void use_defaults();

    const bound_keys& keys_of(action which) const { return bound_[static_cast<std::size_t>(which)]; }
    std::optional<action> action_of(key position) const;

    /// Empty if it has no key on that device.
    std::string_view label(action which, device on) const;
    /// On the device in use, or else on the keyboard.
    std::string_view label(action which) const;
    std::string_view label(key position) const { return labels[platform::index_of(position)]; }

    /// For the bottom of the window, and for the pause screen.
    std::vector<hint> essential_hints() const;
    std::vector<hint> all_hints() const;
    hint menu_hint() const;

    platform::key_labels labels;
    device in_use = device::keyboard;

private:
    key first_key(action which, device on) const;
    hint hint_for(action which) const { return {std::string(label(which)), declaration_of(which).label}; }
    hint move_hint() const;

    std::array<bound_keys, action_declarations.size()> bound_;
};

} // namespace vigil::view
