#pragma once

#include "game/level/player_input.hpp"
#include "game/view/draw/camera.hpp"
#include "game/view/input/controls.hpp"
#include "game/world/actor.hpp"

#include <SFML/Window/Event.hpp>

#include <array>
#include <bitset>
#include <deque>
#include <optional>

namespace vigil::view {

/// The buttons of an Xbox-style pad, as Linux numbers them.
enum class pad_button : unsigned { a, b, x, y, left_bumper, right_bumper, back, start };

/// What an event asks of a menu.
enum class menu_action { none, up, down, left, right, accept, back, pause };

/// Turns the keyboard, the mouse and a gamepad into the player's input. It works from events and never polls,
/// so a press counts however short it is.
class player_controls {
public:
    /// Follows what is held, and returns what the event would mean to a menu. Give it every event. A press
    /// that is not `for_player`, because a panel or a menu took it, does nothing to the player.
    menu_action handle(const sf::Event& event, bool for_player);

    /// Empty until a person has done something, which leaves the player to the level's script. A button is
    /// given once; it waits a moment for a player who is busy.
    std::optional<level::player_input> take_input(const world::actor& player, const camera& view);
    /// Call after each step.
    void stepped();
    /// Forgets presses that have not been acted on, and gives the player back to the script.
    void reset();

    /// For when releases will never arrive.
    void release_all();

    bool in_use() const { return in_use_; }
    device last_used() const { return device_; }
    /// Where the mouse or the right stick points, from the player. Zero when neither does.
    vec2 aim(vec2 player, const camera& view) const;
    /// Why a button did nothing, such as "No stones", for a moment after it is pressed. Else empty.
    std::string_view lack() const { return lack_steps_ > 0 ? lack_ : ""; }

private:
    struct press {
        level::button button;
        int steps_waited = 0;
    };

    menu_action press_key(sf::Keyboard::Key key, bool for_player);
    menu_action press_pad(pad_button pressed, bool for_player);
    menu_action move_axis(sf::Joystick::Axis moved, float position, bool for_player);
    void queue(level::button button);
    vec2 stick(sf::Joystick::Axis across, sf::Joystick::Axis down) const;

    std::bitset<sf::Keyboard::KeyCount> held_;
    /// Pressed since the last step, though perhaps released again.
    std::bitset<sf::Keyboard::KeyCount> tapped_;
    std::bitset<sf::Joystick::ButtonCount> pad_held_;
    std::array<float, sf::Joystick::AxisCount> axes_{};
    std::optional<vec2> pointer_;
    std::deque<press> presses_;
    bool button_given_ = false;
    std::string_view lack_;
    int lack_steps_ = 0;
    bool in_use_ = false;
    device device_ = device::keyboard;
};

} // namespace vigil::view
