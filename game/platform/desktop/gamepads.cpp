#include "game/platform/desktop/gamepads.hpp"

#include <SDL.h>

namespace vigil::platform {

static_assert(key_after(key::pad_a, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) == key::pad_right);

gamepads::gamepads() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The window is not SDL's, so it would take the game to be in the background.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Nintendo's letters are in other places, and it is the places that thumbs know.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

gamepads::~gamepads() {
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::optional<event> gamepads::move_axis(int axis, float position) {
    if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        vec2& stick = sticks_[axis / 2];
        (axis % 2 == 0 ? stick.x : stick.y) = position;
        return event{.kind = axis < 2 ? event_kind::left_stick_moved : event_kind::right_stick_moved,
                     .amount = stick};
    }
    const int trigger = axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    // The gap keeps a trembling finger from pressing twice.
    const bool pulled = position > (triggers_[trigger] ? 0.35F : 0.5F);
    if (pulled == triggers_[trigger]) {
        return std::nullopt;
    }
    triggers_[trigger] = pulled;
    return event{pulled ? event_kind::pad_pressed : event_kind::pad_released,
                 key_after(key::pad_lt, trigger)};
}

std::optional<event> gamepads::poll() {
    for (SDL_Event raw{}; SDL_PollEvent(&raw) != 0;) {
        if (raw.type == SDL_CONTROLLERDEVICEADDED) {
            SDL_GameControllerOpen(raw.cdevice.which);
        } else if (raw.type == SDL_CONTROLLERDEVICEREMOVED) {
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(raw.cdevice.which));
            return event{event_kind::pad_removed};
        } else if (raw.type == SDL_CONTROLLERAXISMOTION) {
            if (const auto moved = move_axis(raw.caxis.axis, static_cast<float>(raw.caxis.value) / 32767)) {
                return moved;
            }
        } else if ((raw.type == SDL_CONTROLLERBUTTONDOWN || raw.type == SDL_CONTROLLERBUTTONUP) &&
                   raw.cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
            switch (SDL_GameControllerGetType(SDL_GameControllerFromInstanceID(raw.cbutton.which))) {
            case SDL_CONTROLLER_TYPE_PS3:
            case SDL_CONTROLLER_TYPE_PS4:
            case SDL_CONTROLLER_TYPE_PS5:
                last_used_ = make::playstation;
                break;
            case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
            case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
                last_used_ = make::nintendo;
                break;
            default:
                last_used_ = make::xbox;
            }
            return event{raw.cbutton.state == SDL_PRESSED ? event_kind::pad_pressed
                                                          : event_kind::pad_released,
                         key_after(key::pad_a, raw.cbutton.button)};
        }
    }
    return std::nullopt;
}

std::string_view gamepads::label_of(key button) const {
    using labels = std::array<std::string_view, key_count - index_of(key::pad_a)>;
    // clang-format off
    static constexpr std::array<labels, 3> by_make{{
        {"A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "↑", "↓", "←", "→", "LT", "RT"},
        {"Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1", "↑", "↓", "←", "→", "L2", "R2"},
        {"B", "A", "Y", "X", "−", "Home", "+", "LS", "RS", "L", "R", "↑", "↓", "←", "→", "ZL", "ZR"},
    }};
    // clang-format on
    return by_make[static_cast<std::size_t>(last_used_)][index_of(button) - index_of(key::pad_a)];
}

} // namespace vigil::platform
