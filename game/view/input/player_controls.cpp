#include "game/view/input/player_controls.hpp"

#include "game/view/draw/variation.hpp"
#include "game/view/input/mouse.hpp"

#include <algorithm>
#include <utility>

namespace vigil::view {
namespace {

using keys = sf::Keyboard;
using level::button;
using axis = sf::Joystick;

constexpr int longest_wait = 18;
constexpr std::size_t most_presses = 4;
/// How far away a throw lands when nothing points at a place, and at the most with a stick.
constexpr float usual_throw = 6;
constexpr float longest_throw = 9;

struct key_binding {
    keys::Key key;
    vec2 move;
    button pressed = button::none;
    menu_action in_menu = menu_action::none;
};

constexpr std::array<key_binding, 21> key_bindings{{
    {keys::W, {0, -1}, button::none, menu_action::up},
    {keys::Up, {0, -1}, button::none, menu_action::up},
    {keys::S, {0, 1}, button::none, menu_action::down},
    {keys::Down, {0, 1}, button::none, menu_action::down},
    {keys::A, {-1, 0}, button::none, menu_action::left},
    {keys::Left, {-1, 0}, button::none, menu_action::left},
    {keys::D, {1, 0}, button::none, menu_action::right},
    {keys::Right, {1, 0}, button::none, menu_action::right},
    {keys::Space, {}, button::attack},
    {keys::F, {}, button::shoot},
    {keys::Q, {}, button::throw_stone},
    {keys::G, {}, button::throw_flashbang},
    {keys::R, {}, button::reload},
    {keys::E, {}, button::use},
    {keys::Num1, {}, button::buy_1},
    {keys::Num2, {}, button::buy_2},
    {keys::Num3, {}, button::buy_3},
    {keys::Num4, {}, button::buy_4},
    {keys::Enter, {}, button::none, menu_action::accept},
    {keys::Escape, {}, button::none, menu_action::back},
    {keys::P, {}, button::none, menu_action::pause},
}};

/// An axis pushed past half way acts as a button.
struct axis_binding {
    axis::Axis moved;
    float side;
    button pressed;
    menu_action in_menu = menu_action::none;
};

constexpr std::array<axis_binding, 10> axis_bindings{{
    {axis::R, 1, button::shoot},
    {axis::Z, 1, button::throw_flashbang},
    {axis::PovY, -1, button::buy_1, menu_action::up},
    {axis::PovX, 1, button::buy_2, menu_action::right},
    {axis::PovY, 1, button::buy_3, menu_action::down},
    {axis::PovX, -1, button::buy_4, menu_action::left},
    {axis::Y, -1, button::none, menu_action::up},
    {axis::X, 1, button::none, menu_action::right},
    {axis::Y, 1, button::none, menu_action::down},
    {axis::X, -1, button::none, menu_action::left},
}};

std::string_view lack_for(button pressed, const world::inventory& carried) {
    switch (pressed) {
    case button::shoot:
        return carried.loaded > 0 || carried.spare > 0 ? "" : "No rounds";
    case button::reload:
        return carried.spare > 0 ? "" : "No spare rounds";
    case button::throw_stone:
        return carried.stones > 0 ? "" : "No stones";
    case button::throw_flashbang:
        return carried.flashbangs > 0 ? "" : "No flashbangs";
    default:
        return "";
    }
}

} // namespace

void player_controls::queue(button button) {
    if (button != button::none && presses_.size() < most_presses) {
        presses_.push_back({button});
        in_use_ = true;
    }
}

menu_action player_controls::press_key(keys::Key key, bool for_player) {
    if (key == keys::Unknown) {
        return menu_action::none;
    }
    device_ = device::keyboard;
    const auto index = static_cast<std::size_t>(key);
    const bool is_fresh = for_player && !held_[index];
    if (is_fresh) {
        held_[index] = true;
        tapped_[index] = true;
    }
    const auto* bound = std::find_if(key_bindings.begin(), key_bindings.end(),
                                     [=](const auto& each) { return each.key == key; });
    if (bound == key_bindings.end()) {
        return menu_action::none;
    }
    if (is_fresh) {
        in_use_ = in_use_ || bound->move != vec2{};
        queue(bound->pressed);
    }
    // A key still held from play repeats, and must not steer the dialog that has come up.
    return is_fresh || !held_[index] ? bound->in_menu : menu_action::none;
}

menu_action player_controls::press_pad(pad_button pressed, bool for_player) {
    device_ = device::gamepad;
    const auto index = static_cast<std::size_t>(pressed);
    pad_held_[index] = true;
    constexpr std::array face_buttons{button::use, button::reload, button::attack, button::throw_stone};
    if (for_player && index < face_buttons.size()) {
        queue(face_buttons[index]);
    }
    if (pressed == pad_button::start) {
        return menu_action::pause;
    }
    if (for_player || pressed > pad_button::b) {
        return menu_action::none;
    }
    return pressed == pad_button::a ? menu_action::accept : menu_action::back;
}

menu_action player_controls::move_axis(axis::Axis moved, float position, bool for_player) {
    const float before = std::exchange(axes_[moved], position);
    if (stick(axis::X, axis::Y) != vec2{} || stick(axis::U, axis::V) != vec2{}) {
        device_ = device::gamepad;
        in_use_ = in_use_ || for_player;
    }
    for (const axis_binding& each : axis_bindings) {
        if (each.moved == moved && position * each.side > 0.5F && before * each.side <= 0.5F) {
            device_ = device::gamepad;
            queue(for_player ? each.pressed : button::none);
            return each.in_menu;
        }
    }
    return menu_action::none;
}

menu_action player_controls::handle(const sf::Event& event, bool for_player) {
    switch (event.type) {
    case sf::Event::KeyPressed:
        return press_key(event.key.code, for_player);
    case sf::Event::KeyReleased:
        if (event.key.code != keys::Unknown) {
            held_[static_cast<std::size_t>(event.key.code)] = false;
        }
        break;
    case sf::Event::MouseMoved:
    case sf::Event::MouseButtonPressed:
        pointer_ = pointed_pixel(event);
        device_ = device::keyboard;
        if (for_player && event.type == sf::Event::MouseButtonPressed &&
            event.mouseButton.button <= sf::Mouse::Right) {
            queue(event.mouseButton.button == sf::Mouse::Left ? button::attack : button::shoot);
        }
        break;
    case sf::Event::JoystickButtonPressed:
        return press_pad(static_cast<pad_button>(event.joystickButton.button), for_player);
    case sf::Event::JoystickButtonReleased:
        pad_held_[event.joystickButton.button] = false;
        break;
    case sf::Event::JoystickMoved:
        return move_axis(event.joystickMove.axis, event.joystickMove.position / 100, for_player);
    case sf::Event::LostFocus:
    case sf::Event::JoystickDisconnected:
        release_all();
        break;
    default:
        break;
    }
    return menu_action::none;
}

vec2 player_controls::stick(axis::Axis across, axis::Axis down) const {
    constexpr float dead_zone = 0.25F;
    const vec2 pushed{axes_[across], axes_[down]};
    return normalized(pushed) * ramp(length(pushed), dead_zone, 0.9F);
}

vec2 player_controls::aim(vec2 player, const camera& view) const {
    if (device_ == device::gamepad) {
        const vec2 pushed = stick(axis::U, axis::V);
        return normalized(pushed) + pushed * (longest_throw - 1);
    }
    return pointer_ ? view.to_world(*pointer_) - player : vec2{};
}

std::optional<level::player_input> player_controls::take_input(const world::actor& player,
                                                               const camera& view) {
    if (!in_use_) {
        return std::nullopt;
    }
    const auto down = [active = held_ | tapped_](auto... any) {
        return (active[static_cast<std::size_t>(any)] || ...);
    };
    const auto pad_down = [&](pad_button which) { return pad_held_[static_cast<std::size_t>(which)]; };
    vec2 move = stick(axis::X, axis::Y);
    for (const key_binding& each : key_bindings) {
        move += down(each.key) ? each.move : vec2{};
    }
    level::player_input input;
    input.set_move(move);
    if (down(keys::LControl, keys::RControl, keys::C) || pad_down(pad_button::left_bumper)) {
        input.pace = level::gait::sneak;
    } else if (down(keys::LShift, keys::RShift) || pad_down(pad_button::right_bumper)) {
        input.pace = level::gait::run;
    }
    if (!presses_.empty() && !button_given_ && !player.busy()) {
        input.pressed = presses_.front().button;
        presses_.pop_front();
        button_given_ = true;
        lack_ = lack_for(input.pressed, player.carried);
        lack_steps_ = world::ticks_per_second;
    }
    const vec2 aimed = aim(player.position, view);
    input.set_aim(aimed == vec2{} && (button_given_ || player.busy()) ? player.facing * usual_throw : aimed);
    return input;
}

void player_controls::stepped() {
    tapped_.reset();
    lack_steps_ = std::max(lack_steps_ - 1, 0);
    button_given_ = false;
    for (press& each : presses_) {
        ++each.steps_waited;
    }
    std::erase_if(presses_, [](const press& each) { return each.steps_waited > longest_wait; });
}

void player_controls::release_all() {
    held_.reset();
    pad_held_.reset();
    axes_ = {};
}

void player_controls::reset() {
    presses_.clear();
    lack_steps_ = 0;
    stepped();
    in_use_ = std::any_of(key_bindings.begin(), key_bindings.end(), [&](const key_binding& each) {
        return each.move != vec2{} && held_[static_cast<std::size_t>(each.key)];
    });
}

} // namespace vigil::view
