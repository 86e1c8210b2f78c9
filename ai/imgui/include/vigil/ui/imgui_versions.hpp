#pragma once

#include <imgui.h>

// All that differs between Dear ImGui 1.86, 1.90 and 1.92, and all that is taken from its internal header.
namespace vigil::ui {

/// The keys that the panels and their text fields use.
enum class hotkey {
    tab,
    left,
    right,
    up,
    down,
    home,
    end,
    insert,
    erase,
    backspace,
    enter,
    escape,
    a,
    c,
    v,
    x,
    y,
    z,
    s,
    count
};

bool key_pressed(hotkey which, bool repeats = false);

struct sized_font {
    ImFont* font = nullptr;
    float size = 0;
};

/// Undo with `ImGui::PopFont`.
void push_font(sized_font pushed);
bool has_glyph(ImFont& font, unsigned character);

/// Draws and ends the list's present path.
void stroke_path(ImDrawList& canvas, ImU32 ink, float width, bool closed = false);

ImGuiID active_widget();
bool window_fits_its_contents();
/// Whether a text field has the keyboard.
bool is_typing();
void give_keyboard_to_next_field();
/// The field stores its text on the next frame.
void stop_typing();
bool any_popup_is_open();
/// ImGui does this itself only when it may use the arrow keys too.
void close_menu_on_escape();
/// Whether a window would get a click there. ImGui's own answer is for where the pointer was a frame ago.
bool any_window_covers(ImVec2 pixel);

/// For a host that has no ImGui backend. Call between frames.
namespace input {

void set_key(hotkey which, bool down);
void set_modifiers(bool control, bool shift);
void set_pointer(float x, float y);
void set_button(int button, bool down);
void turn_wheel(float across, float along);
/// Newer versions spread input over later frames, unless the host says that it paces the input itself.
void apply_without_delay();
void set_clipboard(const char* (*read)(), void (*write)(const char*));

} // namespace input
} // namespace vigil::ui
