#pragma once

#include "game/level/player_input.hpp"
#include "game/world/state.hpp"

#include <array>

namespace vigil::match {

/// What an input asks of the player's body.
inline world::intent intent_from(const level::player_input& input, const world::state& current) {
    using enum world::action;
    constexpr std::array<world::action, level::button_names.size()> actions{
        none, strike, shoot, throw_item, throw_item, reload, use, buy, buy, buy, buy, drag};
    const level::stats& stats = current.stats.front();
    const world::actor& player = current.player();
    const world::action act = actions[static_cast<std::size_t>(input.pressed)];
    const int choice = static_cast<int>(input.pressed) - static_cast<int>(level::button::buy_1);
    return {
        .velocity = input.move() * speed_of(input.pace, stats),
        .facing = input.aim(),
        .aim = player.position + (input.aim() == vec2{} ? player.facing * stats.throw_range : input.aim()),
        .target = world::actor_id::nobody,
        .pace = input.pace,
        .act = act,
        .item = input.pressed == level::button::throw_flashbang ? level::item::flashbang : level::item::stone,
        .choice = static_cast<std::uint8_t>(act == buy ? choice : 0),
        // Reloading must not leave the player unable to strike back.
        .cancel = act == strike && player.doing == world::activity::reloading};
}

} // namespace vigil::match
