#include "game/view/input/player_controls.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::view;
using level::button;

namespace {

struct hands {
    menu_action key(sf::Keyboard::Key code, sf::Event::EventType type = sf::Event::KeyPressed) {
        sf::Event event{.type = type};
        event.key = {.code = code};
        return controls.handle(event, for_player);
    }
    void tap(sf::Keyboard::Key code) {
        key(code);
        key(code, sf::Event::KeyReleased);
    }
    menu_action push(sf::Joystick::Axis axis, float position) {
        sf::Event event{.type = sf::Event::JoystickMoved};
        event.joystickMove = {.axis = axis, .position = position};
        return controls.handle(event, for_player);
    }
    menu_action press(pad_button pressed) {
        sf::Event event{.type = sf::Event::JoystickButtonPressed};
        event.joystickButton = {.button = static_cast<unsigned>(pressed)};
        return controls.handle(event, for_player);
    }
    level::player_input step() {
        const auto input = controls.take_input(player, view);
        controls.stepped();
        return input.value_or(level::player_input{});
    }

    player_controls controls;
    world::actor player;
    camera view;
    bool for_player = true;
};

} // namespace

TEST_CASE_FIXTURE(hands, "the script keeps the player until a person acts") {
    tap(sf::Keyboard::F1);
    push(sf::Joystick::X, 10);
    CHECK_FALSE(controls.take_input(player, view));
    key(sf::Keyboard::Left);
    CHECK(step().move() == vec2{-1, 0});
}

TEST_CASE_FIXTURE(hands, "presses shorter than a frame each count once") {
    tap(sf::Keyboard::D);
    tap(sf::Keyboard::E);
    tap(sf::Keyboard::Q);
    const auto first = step();
    CHECK(first.move() == vec2{1, 0});
    CHECK(first.pressed == button::use);
    const auto second = step();
    CHECK(second.move() == vec2{});
    CHECK(second.pressed == button::throw_stone);
    CHECK(step().pressed == button::none);
}

TEST_CASE_FIXTURE(hands, "a tap lasts through frames in which no step is taken") {
    tap(sf::Keyboard::W);
    controls.take_input(player, view);
    CHECK(step().move() == vec2{0, -1});
}

TEST_CASE_FIXTURE(hands, "a key that repeats while held acts once") {
    key(sf::Keyboard::F);
    key(sf::Keyboard::F);
    CHECK(step().pressed == button::shoot);
    CHECK(step().pressed == button::none);
}

TEST_CASE_FIXTURE(hands, "a key held from play does not steer the dialog that comes up") {
    key(sf::Keyboard::W);
    for_player = false;
    CHECK(key(sf::Keyboard::W) == menu_action::none);
    key(sf::Keyboard::W, sf::Event::KeyReleased);
    CHECK(key(sf::Keyboard::W) == menu_action::up);
}

TEST_CASE_FIXTURE(hands, "a press waits a moment for a busy player, and no longer") {
    for (const int busy_steps : {5, 60}) {
        player.doing = world::activity::recovering;
        tap(sf::Keyboard::Space);
        for (int index = 0; index < busy_steps; ++index) {
            CHECK(step().pressed == button::none);
        }
        player.doing = world::activity::none;
        CHECK(step().pressed == (busy_steps == 5 ? button::attack : button::none));
    }
}

TEST_CASE_FIXTURE(hands, "losing the focus lets go of every key") {
    key(sf::Keyboard::LShift);
    key(sf::Keyboard::D);
    CHECK(step().pace == level::gait::run);
    controls.handle({.type = sf::Event::LostFocus}, true);
    CHECK(step() == level::player_input{});
}

TEST_CASE_FIXTURE(hands, "a click aims where it was made") {
    sf::Event click{.type = sf::Event::MouseButtonPressed};
    click.mouseButton = {sf::Mouse::Right, 640 + 2 * static_cast<int>(view.pixels_per_tile()), 360};
    controls.handle(click, true);
    const auto input = step();
    CHECK(input.pressed == button::shoot);
    CHECK(input.aim() == vec2{2, 0});
}

TEST_CASE_FIXTURE(hands, "a gamepad moves, aims, sneaks and shoots") {
    push(sf::Joystick::X, 100);
    push(sf::Joystick::V, -100);
    press(pad_button::left_bumper);
    push(sf::Joystick::R, 70);
    push(sf::Joystick::R, 100);
    const auto input = step();
    CHECK(input.move() == vec2{1, 0});
    CHECK(normalized(input.aim()) == vec2{0, -1});
    CHECK(input.pace == level::gait::sneak);
    CHECK(input.pressed == button::shoot);
    CHECK(step().pressed == button::none);
    CHECK(controls.last_used() == device::gamepad);
}

TEST_CASE_FIXTURE(hands, "what steers a menu does nothing to the player") {
    for_player = false;
    CHECK(key(sf::Keyboard::S) == menu_action::down);
    CHECK(push(sf::Joystick::PovY, -100) == menu_action::up);
    CHECK(press(pad_button::a) == menu_action::accept);
    CHECK_FALSE(controls.take_input(player, view));
}

TEST_CASE_FIXTURE(hands, "a button that has nothing to use says so for a moment") {
    player.carried = {.spare = 3, .stones = 1};
    for (const auto code : {sf::Keyboard::Q, sf::Keyboard::F}) {
        tap(code);
        step();
        CHECK(controls.lack().empty());
    }
    tap(sf::Keyboard::G);
    step();
    CHECK(controls.lack() == "No flashbangs");
    for (int steps = 0; steps < world::ticks_per_second; ++steps) {
        step();
    }
    CHECK(controls.lack().empty());
}
