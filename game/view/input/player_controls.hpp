#pragma once

#include "game/level/player_input.hpp"
#include "game/platform/desktop/event.hpp"
#include "game/view/draw/camera.hpp"
#include "game/view/input/controls.hpp"
#include "game/world/actor.hpp"

#include <array>
#include <bitset>
#include <deque>
#include <optional>

namespace vigil::view {

/// What an event asks of a menu.
enum class menu_action { none, up, down, left, right, accept, back, pause, restart, mute, map };

/// Turns the keyboard, the mouse and a gamepad into the player's input. It works from events and never polls,
/// so a press counts however short it is.
class player_controls {
public:
    /// Follows what is held, and returns what the event would mean to a menu. Give it every event. A press
    /// that is not `for_player`, because a panel or a menu took it, does nothing to the player.
    menu_action handle(const platform::event& event, bool for_player);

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
    /// Where the mouse or the right stick points, from the player. Zero when neither does.
    vec2 aim(vec2 player, const camera& view) const;
    /// Why a button did nothing, such as "No stones", for a moment after it is pressed. Else empty.
    std::string_view lack() const { return lack_steps_ > 0 ? lack_ : ""; }

    controls bound;

private:
    struct press {
        level::button button;
        int steps_waited = 0;
    };

    menu_action press_key(const platform::event& event, bool for_player);
    menu_action move_stick(vec2& stick, vec2 position, bool for_player);
    void queue(level::button button);
    bool is_down(action which) const;
    vec2 keyed_move() const;

    std::bitset<platform::key_count> held_;
    /// Pressed since the last step, though perhaps released again.
    std::bitset<platform::key_count> tapped_;
    vec2 left_stick_;
    vec2 right_stick_;
    std::optional<vec2> pointer_;
    std::deque<press> presses_;
    bool button_given_ = false;
    std::string_view lack_;
    int lack_steps_ = 0;
    bool in_use_ = false;
};

} // namespace vigil::view
