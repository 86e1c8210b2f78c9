#include "game/platform/desktop/gamepads.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

#include <string>
#include <vector>

TEST_CASE("a pad's buttons go by name, whatever their numbers") {
    using vigil::platform::key;
    vigil::platform::gamepads pads;
    const auto pressed = [&] {
        std::vector<key> keys;
        while (const auto event = pads.poll()) {
            if (event->is_press()) {
                keys.push_back(event->code);
            }
        }
        return keys;
    };
    // Numbered as a Bluetooth Xbox pad is, whose shoulders are where a wired one has Back and Start.
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    std::string mapping(32, '0');
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), mapping.data(), 33);
    mapping += ",Wireless,a:b0,leftshoulder:b6,rightshoulder:b7,back:b10,righttrigger:a4,crc:" +
               mapping.substr(6, 2) + mapping.substr(4, 2);
    REQUIRE(SDL_GameControllerAddMapping(mapping.c_str()) >= 0);
    SDL_Joystick* pad = SDL_JoystickOpen(device);
    SDL_JoystickSetVirtualAxis(pad, 4, SDL_JOYSTICK_AXIS_MIN);
    pressed();
    pressed();

    SDL_JoystickSetVirtualButton(pad, 6, SDL_PRESSED);
    CHECK(pressed() == std::vector{key::pad_lb});
    SDL_JoystickSetVirtualButton(pad, 10, SDL_PRESSED);
    CHECK(pressed() == std::vector{key::pad_back});
    SDL_JoystickSetVirtualAxis(pad, 4, SDL_JOYSTICK_AXIS_MAX);
    CHECK(pressed() == std::vector{key::pad_rt});
    CHECK(pads.label_of(key::pad_lb) == "LB");
}
