#include "game/view/input/player_controls.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/diagnostics.hpp>

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::view;
using level::button;
using platform::event_kind;

namespace {

struct hands {
    menu_action hit(key code, event_kind kind = event_kind::key_pressed) {
        return controls.handle({kind, code}, for_player);
    }
    void tap(key code) {
        hit(code);
        hit(code, event_kind::key_released);
    }
    menu_action push(event_kind stick, vec2 position) {
        return controls.handle({.kind = stick, .amount = position}, for_player);
    }
    menu_action press(key pressed) { return hit(pressed, event_kind::pad_pressed); }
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
    tap(key::f1);
    push(event_kind::left_stick_moved, {0.1F, 0});
    CHECK_FALSE(controls.take_input(player, view));
    hit(key::left);
    CHECK(step().move() == vec2{-1, 0});
}

TEST_CASE_FIXTURE(hands, "presses shorter than a frame each count once") {
    tap(key::d);
    tap(key::e);
    tap(key::q);
    const auto first = step();
    CHECK(first.move() == vec2{1, 0});
    CHECK(first.pressed == button::use);
    const auto second = step();
    CHECK(second.move() == vec2{});
    CHECK(second.pressed == button::throw_stone);
    CHECK(step().pressed == button::none);
}

TEST_CASE_FIXTURE(hands, "a tap lasts through frames in which no step is taken") {
    tap(key::w);
    controls.take_input(player, view);
    CHECK(step().move() == vec2{0, -1});
}

TEST_CASE_FIXTURE(hands, "a key that repeats while held acts once") {
    hit(key::f);
    hit(key::f);
    CHECK(step().pressed == button::shoot);
    CHECK(step().pressed == button::none);
}

TEST_CASE_FIXTURE(hands, "a key held from play does not steer the dialog that comes up") {
    hit(key::w);
    for_player = false;
    CHECK(hit(key::w) == menu_action::none);
    hit(key::w, event_kind::key_released);
    CHECK(hit(key::w) == menu_action::up);
}

TEST_CASE_FIXTURE(hands, "a press waits a moment for a busy player, and no longer") {
    for (const int busy_steps : {5, 60}) {
        player.doing = world::activity::recovering;
        tap(key::space);
        for (int index = 0; index < busy_steps; ++index) {
            CHECK(step().pressed == button::none);
        }
        player.doing = world::activity::none;
        CHECK(step().pressed == (busy_steps == 5 ? button::attack : button::none));
    }
}

TEST_CASE_FIXTURE(hands, "losing the focus lets go of every key") {
    hit(key::left_shift);
    hit(key::d);
    CHECK(step().pace == level::gait::run);
    controls.handle({event_kind::focus_lost}, true);
    CHECK(step() == level::player_input{});
}

TEST_CASE_FIXTURE(hands, "a click aims where it was made") {
    controls.handle({.kind = event_kind::mouse_pressed,
                     .code = key::mouse_right,
                     .pixel = {640 + 2 * view.pixels_per_tile(), 360}},
                    true);
    const auto input = step();
    CHECK(input.pressed == button::shoot);
    CHECK(input.aim() == vec2{2, 0});
}

TEST_CASE_FIXTURE(hands, "a gamepad moves, aims, sneaks and shoots") {
    push(event_kind::left_stick_moved, {1, 0});
    push(event_kind::right_stick_moved, {0, -1});
    press(key::pad_lb);
    press(key::pad_rt);
    const auto input = step();
    CHECK(input.move() == vec2{1, 0});
    CHECK(normalized(input.aim()) == vec2{0, -1});
    CHECK(input.pace == level::gait::sneak);
    CHECK(input.pressed == button::shoot);
    CHECK(step().pressed == button::none);
    CHECK(controls.bound.in_use == device::gamepad);
}

TEST_CASE_FIXTURE(hands, "what steers a menu does nothing to the player") {
    for_player = false;
    CHECK(hit(key::s) == menu_action::down);
    CHECK(push(event_kind::left_stick_moved, {0, -1}) == menu_action::up);
    CHECK(press(key::pad_a) == menu_action::accept);
    CHECK_FALSE(controls.take_input(player, view));
}

TEST_CASE_FIXTURE(hands, "a button that has nothing to use says so for a moment") {
    player.carried = {.spare = 3, .items = {{1, 0}}};
    for (const auto code : {key::q, key::f}) {
        tap(code);
        step();
        CHECK(controls.lack().empty());
    }
    tap(key::g);
    step();
    CHECK(controls.lack() == "No flashbangs");
    for (int steps = 0; steps < world::ticks_per_second; ++steps) {
        step();
    }
    CHECK(controls.lack().empty());
}

TEST_CASE_FIXTURE(hands, "keys go by their place, not their letter") {
    controls.handle({.kind = event_kind::key_pressed, .code = key::q, .position = key::a}, true);
    const auto input = step();
    CHECK(input.move() == vec2{-1, 0});
    CHECK(input.pressed == button::none);
}

TEST_CASE_FIXTURE(hands,
                  "a rebound key works, shows in the hints, is kept, and leaves no action without a key") {
    const tests::scratch_folder folder;
    controls.bound.bind(action::stone, key::e);
    controls.bound.bind(action::up, key::i);
    controls.bound.save(folder.path() / "controls.json");
    controls.bound = {};
    controls.bound.load(folder.path() / "controls.json");
    tap(key::e);
    CHECK(step().pressed == button::throw_stone);
    tap(key::q);
    CHECK(step().pressed == button::use);
    tap(key::w);
    CHECK(step().move() == vec2{});
    CHECK(controls.bound.essential_hints().front().key == "IASD");
    CHECK(controls.bound.label(action::stone, device::gamepad) == "Pad Y");

    CHECK_THROWS_WITH_AS(
        controls.bound.load(folder.write("bad.json", R"({"use": ["f1"], "run": ["Shfit"]})")),
        doctest::Contains(R"(did you mean "Shift")"), json::load_error);
    CHECK(controls.bound.label(action::use) == "Q");
}
