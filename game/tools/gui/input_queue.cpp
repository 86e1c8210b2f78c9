#include "game/tools/gui/input_queue.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cfloat>

// Dear ImGui 1.87 replaced its arrays of key states with event functions. This is the only file that knows.
#define VIGIL_IMGUI_EVENTS (IMGUI_VERSION_NUM >= 18700)

namespace vigil::tools {
namespace {

using keyboard = sf::Keyboard;

struct key_pair {
    keyboard::Key ours;
    ImGuiKey theirs;
};

constexpr std::array<key_pair, 18> text_field_keys{{
    {keyboard::Tab, ImGuiKey_Tab},
    {keyboard::Left, ImGuiKey_LeftArrow},
    {keyboard::Right, ImGuiKey_RightArrow},
    {keyboard::Up, ImGuiKey_UpArrow},
    {keyboard::Down, ImGuiKey_DownArrow},
    {keyboard::Home, ImGuiKey_Home},
    {keyboard::End, ImGuiKey_End},
    {keyboard::Insert, ImGuiKey_Insert},
    {keyboard::Delete, ImGuiKey_Delete},
    {keyboard::Backspace, ImGuiKey_Backspace},
    {keyboard::Enter, ImGuiKey_Enter},
    {keyboard::Escape, ImGuiKey_Escape},
    {keyboard::A, ImGuiKey_A},
    {keyboard::C, ImGuiKey_C},
    {keyboard::V, ImGuiKey_V},
    {keyboard::X, ImGuiKey_X},
    {keyboard::Y, ImGuiKey_Y},
    {keyboard::Z, ImGuiKey_Z},
}};

#if VIGIL_IMGUI_EVENTS
void map_keys(ImGuiIO& /*io*/) {}

void set_key(ImGuiIO& io, key_pair key, bool down) {
    io.AddKeyEvent(key.theirs, down);
}

void set_modifiers(ImGuiIO& io, bool control, bool shift) {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}

void set_pointer(ImGuiIO& io, float x, float y) {
    io.AddMousePosEvent(x, y);
}

void set_button(ImGuiIO& io, int button, bool down) {
    io.AddMouseButtonEvent(button, down);
}

void turn_wheel(ImGuiIO& io, float across, float along) {
    io.AddMouseWheelEvent(across, along);
}
#else
void map_keys(ImGuiIO& io) {
    for (const key_pair key : text_field_keys) {
        io.KeyMap[key.theirs] = key.ours;
    }
}

void set_key(ImGuiIO& io, key_pair key, bool down) {
    io.KeysDown[key.ours] = down;
}

void set_modifiers(ImGuiIO& io, bool control, bool shift) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
}

void set_pointer(ImGuiIO& io, float x, float y) {
    io.MousePos = {x, y};
}

void set_button(ImGuiIO& io, int button, bool down) {
    io.MouseDown[button] = down;
}

void turn_wheel(ImGuiIO& io, float across, float along) {
    io.MouseWheelH += across;
    io.MouseWheel += along;
}
#endif

const key_pair* find_key(keyboard::Key code) {
    const auto* found = std::find_if(text_field_keys.begin(), text_field_keys.end(),
                                     [&](key_pair key) { return key.ours == code; });
    return found == text_field_keys.end() ? nullptr : found;
}

void apply_key(ImGuiIO& io, const sf::Event::KeyEvent& key, bool down) {
    // A modifier's own event carries the state from before it.
    const bool is_control = key.code == keyboard::LControl || key.code == keyboard::RControl;
    const bool is_shift = key.code == keyboard::LShift || key.code == keyboard::RShift;
    set_modifiers(io, is_control ? down : key.control, is_shift ? down : key.shift);
    if (const key_pair* known = find_key(key.code)) {
        set_key(io, *known, down);
    }
}

void release_everything(ImGuiIO& io) {
    set_modifiers(io, false, false);
    for (const key_pair key : text_field_keys) {
        set_key(io, key, false);
    }
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) {
        set_button(io, button, false);
    }
}

void apply_event(ImGuiIO& io, const sf::Event& event) {
    switch (event.type) {
    case sf::Event::MouseMoved:
        set_pointer(io, static_cast<float>(event.mouseMove.x), static_cast<float>(event.mouseMove.y));
        break;
    case sf::Event::MouseLeft:
        if (!ImGui::IsAnyMouseDown()) {
            set_pointer(io, -FLT_MAX, -FLT_MAX);
        }
        break;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        set_pointer(io, static_cast<float>(event.mouseButton.x), static_cast<float>(event.mouseButton.y));
        set_button(io, event.mouseButton.button, event.type == sf::Event::MouseButtonPressed);
        break;
    case sf::Event::MouseWheelScrolled: {
        const bool along = event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel;
        turn_wheel(io, along ? 0 : event.mouseWheelScroll.delta, along ? event.mouseWheelScroll.delta : 0);
        break;
    }
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
        apply_key(io, event.key, event.type == sf::Event::KeyPressed);
        break;
    case sf::Event::TextEntered:
        if (event.text.unicode >= ' ') {
            io.AddInputCharacter(event.text.unicode);
        }
        break;
    case sf::Event::LostFocus:
        release_everything(io);
        break;
    default:
        break;
    }
}

/// Whether ImGui would miss or misorder this event if it shared a frame with others.
bool needs_own_frame(const sf::Event& event) {
    switch (event.type) {
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        return true;
    case sf::Event::KeyPressed: {
        const bool is_letter = event.key.code >= keyboard::A && event.key.code <= keyboard::Z;
        return find_key(event.key.code) != nullptr && (!is_letter || event.key.control);
    }
    default:
        return false;
    }
}

} // namespace

bool escape_pressed() {
#if VIGIL_IMGUI_EVENTS
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
#else
    return ImGui::IsKeyPressed(keyboard::Escape, false);
#endif
}

input_queue::input_queue() {
    map_keys(ImGui::GetIO());
}

void input_queue::push(const sf::Event& event) {
    waiting_.push_back(event);
}

void input_queue::deliver() {
    for (bool first = true; !waiting_.empty(); first = false) {
        const bool alone = needs_own_frame(waiting_.front());
        if (alone && !first) {
            return;
        }
        apply_event(ImGui::GetIO(), waiting_.front());
        waiting_.pop_front();
        if (alone) {
            return;
        }
    }
}

} // namespace vigil::tools
