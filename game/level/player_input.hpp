#pragma once

#include <vigil/vec2.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace vigil::level {

/// How fast, how loud and how visible the player is.
enum class gait : std::uint8_t { walk, sneak, run };

inline constexpr std::array<std::string_view, 3> gait_names{"walk", "sneak", "run"};

enum class button : std::uint8_t {
    none,
    attack,
    shoot,
    throw_stone,
    throw_flashbang,
    reload,
    use,
    buy_1,
    buy_2,
    buy_3,
    buy_4,
    /// Takes hold of a body, or lets go of it.
    drag,
};

inline constexpr std::array<std::string_view, 12> button_names{"none",      "attack", "shoot", "throw",
                                                               "flashbang", "reload", "use",   "buy_1",
                                                               "buy_2",     "buy_3",  "buy_4", "drag"};

/// What a person, the bot or a script asks of the player for one step. It is in whole numbers, so that a
/// recording is small and exact.
struct player_input {
    static constexpr float move_scale = 100;
    static constexpr float aim_scale = 16;

    std::int8_t move_x = 0;
    std::int8_t move_y = 0;
    std::int16_t aim_x = 0;
    std::int16_t aim_y = 0;
    gait pace = gait::walk;
    button pressed = button::none;

    /// A direction, whose length, up to 1, is the share of the gait's speed.
    vec2 move() const { return at_most_unit(point_of(move_x, move_y) / move_scale); }
    void set_move(vec2 direction) {
        const vec2 scaled = at_most_unit(direction) * move_scale;
        move_x = static_cast<std::int8_t>(std::lround(scaled.x));
        move_y = static_cast<std::int8_t>(std::lround(scaled.y));
    }

    /// From the player to the point aimed at. Zero faces the way that the player moves.
    vec2 aim() const { return point_of(aim_x, aim_y) / aim_scale; }
    void set_aim(vec2 offset) {
        aim_x = static_cast<std::int16_t>(std::clamp(std::lround(offset.x * aim_scale), -32767L, 32767L));
        aim_y = static_cast<std::int16_t>(std::clamp(std::lround(offset.y * aim_scale), -32767L, 32767L));
    }

    friend bool operator==(const player_input&, const player_input&) = default;

private:
    static vec2 point_of(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
    static vec2 at_most_unit(vec2 direction) {
        return length_squared(direction) > 1 ? normalized(direction) : direction;
    }
};

} // namespace vigil::level
