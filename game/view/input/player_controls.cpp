#include "game/view/input/player_controls.hpp"

#include "game/view/draw/variation.hpp"

#include <algorithm>
#include <utility>

namespace vigil::view {
namespace {

using level::button;

constexpr int longest_wait = 18;
constexpr std::size_t most_presses = 4;
/// How far away a throw lands when nothing points at a place, and at the most with a stick.
constexpr float usual_throw = 6;
constexpr float longest_throw = 9;

/// These work every menu, however the controls are bound.
constexpr auto menu_keys = std::to_array<std::pair<key, menu_action>>({
    {key::up, menu_action::up},
    {key::pad_up, menu_action::up},
    {key::down, menu_action::down},
    {key::pad_down, menu_action::down},
    {key::left, menu_action::left},
    {key::pad_left, menu_action::left},
    {key::right, menu_action::right},
    {key::pad_right, menu_action::right},
    {key::enter, menu_action::accept},
    {key::pad_a, menu_action::accept},
    {key::escape, menu_action::back},
    {key::pad_b, menu_action::back},
});

constexpr auto menu_meanings = std::to_array<std::pair<action, menu_action>>({
    {action::up, menu_action::up},
    {action::down, menu_action::down},
    {action::left, menu_action::left},
    {action::right, menu_action::right},
    {action::pause, menu_action::pause},
    {action::restart, menu_action::restart},
    {action::mute, menu_action::mute},
    {action::map, menu_action::map},
});

menu_action meaning_in(const auto& table, auto wanted) {
    const auto* found = std::ranges::find(table, wanted, [](const auto& entry) { return entry.first; });
    return found == table.end() ? menu_action::none : found->second;
}

/// A stick that is pushed past half way steers a menu.
menu_action way_of(vec2 stick) {
    if (std::max(std::abs(stick.x), std::abs(stick.y)) <= 0.5F) {
        return menu_action::none;
    }
    if (std::abs(stick.x) > std::abs(stick.y)) {
        return stick.x > 0 ? menu_action::right : menu_action::left;
    }
    return stick.y > 0 ? menu_action::down : menu_action::up;
}

vec2 beyond_dead_zone(vec2 stick) {
    return normalized(stick) * ramp(length(stick), 0.25F, 0.9F);
}

std::string_view lack_for(button pressed, const world::inventory& carried) {
    switch (pressed) {
    case button::shoot:
        return carried.loaded > 0 || carried.spare > 0 ? "" : "No rounds";
    case button::reload:
        return carried.spare > 0 ? "" : "No spare rounds";
    case button::throw_stone:
        return carried.items[level::item::stone] > 0 ? "" : "No stones";
    case button::throw_flashbang:
        return carried.items[level::item::flashbang] > 0 ? "" : "No flashbangs";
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

menu_action player_controls::press_key(const platform::event& event, bool for_player) {
    bound.in_use = platform::is_on_pad(event.position) ? device::gamepad : device::keyboard;
    const std::size_t index = platform::index_of(event.position);
    // A key still held from play repeats, and must not steer the dialog that has come up.
    if (held_[index]) {
        return menu_action::none;
    }
    const std::optional<action> meant = bound.action_of(event.position);
    if (for_player && meant) {
        held_[index] = true;
        tapped_[index] = true;
        in_use_ = in_use_ || meant <= action::right;
        queue(declaration_of(*meant).button);
    }
    const menu_action fixed = for_player && meant ? menu_action::none : meaning_in(menu_keys, event.code);
    const menu_action asked = fixed == menu_action::none && meant ? meaning_in(menu_meanings, *meant) : fixed;
    return event.repeats && asked >= menu_action::accept ? menu_action::none : asked;
}

menu_action player_controls::move_stick(vec2& stick, vec2 position, bool for_player) {
    const vec2 before = std::exchange(stick, position);
    if (beyond_dead_zone(position) != vec2{}) {
        bound.in_use = device::gamepad;
        in_use_ = in_use_ || for_player;
    }
    return way_of(before) == menu_action::none ? way_of(position) : menu_action::none;
}

menu_action player_controls::handle(const platform::event& event, bool for_player) {
    using enum platform::event_kind;
    if (event.pointed()) {
        pointer_ = event.pixel;
        bound.in_use = device::keyboard;
    }
    if (event.is_press()) {
        return press_key(event, for_player);
    }
    if (event.is_release()) {
        held_[platform::index_of(event.position)] = false;
    } else if (event.kind == left_stick_moved) {
        return move_stick(left_stick_, event.amount, for_player);
    } else if (event.kind == right_stick_moved) {
        move_stick(right_stick_, event.amount, for_player);
    } else if (event.kind == focus_lost || event.kind == pad_removed) {
        release_all();
    }
    return menu_action::none;
}

bool player_controls::is_down(action which) const {
    return std::ranges::any_of(bound.keys_of(which), [active = held_ | tapped_](key each) {
        return active[platform::index_of(each)];
    });
}

vec2 player_controls::keyed_move() const {
    const auto pull = [&](action way) { return is_down(way) ? 1.F : 0.F; };
    return {pull(action::right) - pull(action::left), pull(action::down) - pull(action::up)};
}

vec2 player_controls::aim(vec2 player, const camera& view) const {
    if (bound.in_use == device::gamepad) {
        const vec2 pushed = beyond_dead_zone(right_stick_);
        return normalized(pushed) + pushed * (longest_throw - 1);
    }
    return pointer_ ? view.to_world(*pointer_) - player : vec2{};
}

std::optional<level::player_input> player_controls::take_input(const world::actor& player,
                                                               const camera& view) {
    if (!in_use_) {
        return std::nullopt;
    }
    level::player_input input;
    input.set_move(beyond_dead_zone(left_stick_) + keyed_move());
    if (is_down(action::sneak)) {
        input.pace = level::gait::sneak;
    } else if (is_down(action::run)) {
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
    left_stick_ = {};
    right_stick_ = {};
}

void player_controls::reset() {
    presses_.clear();
    lack_steps_ = 0;
    stepped();
    in_use_ = keyed_move() != vec2{};
}

} // namespace vigil::view
