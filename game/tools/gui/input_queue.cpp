#include "game/tools/gui/input_queue.hpp"

#include <vigil/ui/imgui_versions.hpp>

#include <algorithm>
#include <array>
#include <cfloat>

namespace vigil::tools {
namespace {

using platform::event_kind;
using platform::key;

/// In the order of `ui::hotkey`.
constexpr std::array<key, static_cast<std::size_t>(ui::hotkey::count)> hotkeys{
    key::tab,    key::left, key::right,     key::up,    key::down,   key::home, key::end,
    key::insert, key::del,  key::backspace, key::enter, key::escape, key::a,    key::c,
    key::v,      key::x,    key::y,         key::z,     key::s};

std::optional<ui::hotkey> hotkey_of(key code) {
    const auto* found = std::find(hotkeys.begin(), hotkeys.end(), code);
    return found == hotkeys.end() ? std::nullopt
                                  : std::optional(static_cast<ui::hotkey>(found - hotkeys.begin()));
}

void apply_key(const platform::event& event) {
    // A modifier's own event carries the state from before it.
    const bool is_control = event.code == key::left_ctrl || event.code == key::right_ctrl;
    const bool is_shift = event.code == key::left_shift || event.code == key::right_shift;
    ui::input::set_modifiers(is_control ? event.is_press() : event.control,
                             is_shift ? event.is_press() : event.shift);
    if (const std::optional<ui::hotkey> known = hotkey_of(event.code)) {
        ui::input::set_key(*known, event.is_press());
    }
}

void release_everything() {
    ui::input::set_modifiers(false, false);
    for (const key code : hotkeys) {
        ui::input::set_key(*hotkey_of(code), false);
    }
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) {
        ui::input::set_button(button, false);
    }
}

void apply_event(const platform::event& event) {
    switch (event.kind) {
    case event_kind::mouse_moved:
        ui::input::set_pointer(event.pixel.x, event.pixel.y);
        break;
    case event_kind::mouse_left:
        if (!ImGui::IsAnyMouseDown()) {
            ui::input::set_pointer(-FLT_MAX, -FLT_MAX);
        }
        break;
    case event_kind::mouse_pressed:
    case event_kind::mouse_released:
        ui::input::set_pointer(event.pixel.x, event.pixel.y);
        ui::input::set_button(static_cast<int>(event.code) - static_cast<int>(key::mouse_left),
                              event.is_press());
        break;
    case event_kind::wheel_turned:
        ui::input::turn_wheel(event.amount.x, event.amount.y);
        break;
    case event_kind::key_pressed:
    case event_kind::key_released:
        apply_key(event);
        break;
    case event_kind::text_entered:
        if (event.character >= ' ') {
            ImGui::GetIO().AddInputCharacter(event.character);
        }
        break;
    case event_kind::focus_lost:
        release_everything();
        break;
    default:
        break;
    }
}

/// Whether ImGui would miss or misorder this event if it shared a frame with others.
bool needs_own_frame(const platform::event& event) {
    return event.kind == event_kind::mouse_pressed || event.kind == event_kind::mouse_released ||
           (event.kind == event_kind::key_pressed && is_editing_key(event));
}

} // namespace

bool is_editing_key(const platform::event& event) {
    return hotkey_of(event.code) && (event.code > key::z || event.control);
}

input_queue::input_queue() {
    ui::input::apply_without_delay();
    release_everything();
}

void input_queue::deliver() {
    for (bool first = true; !waiting_.empty(); first = false) {
        const bool alone = needs_own_frame(waiting_.front());
        if (alone && !first) {
            return;
        }
        apply_event(waiting_.front());
        waiting_.pop_front();
        if (alone) {
            return;
        }
    }
}

} // namespace vigil::tools
