#pragma once

#include <vigil/ui/icons.hpp>
#include <vigil/ui/text.hpp>

#include <functional>

#include <string>
#include <string_view>
#include <vector>

// A label is plain text, as in text.hpp, and is the widget's identity too: tell equal ones apart with PushID.
namespace vigil::ui {

/// A window with no title bar that fills `place`. A height of 0 fits the contents, upwards from there. Close
/// it with `ImGui::End`.
void begin_panel(const char* id, const box& place, ImGuiWindowFlags flags = 0);

/// A dialog in the middle of the display, open for as long as this is called. If true, end it with
/// `ImGui::EndPopup`, after `ImGui::CloseCurrentPopup` if it is done with.
bool begin_dialog(const char* id);

/// `lit` marks the chosen one of several, or a switch that is on.
bool button(std::string_view label, bool lit = false);
float button_width(std::string_view label);
/// A `button` that is dimmed, and does nothing, unless it is `enabled`.
bool guarded_button(std::string_view label, bool enabled, std::string_view tip);

bool icon_button(icon which, std::string_view tip, bool lit = false);
/// An `icon_button` that is dimmed, and does nothing, unless it is `enabled`.
bool guarded_icon(icon which, bool enabled, std::string_view tip);

/// A button with no frame, underlined while `chosen`.
bool tab(std::string_view label, bool chosen);

/// A row of a list or a menu, with a quieter `detail` at its right end. Choosing it closes a menu.
bool list_row(std::string_view label, bool chosen = false, std::string_view detail = {});

/// True when it was flipped.
bool toggle(std::string_view label, bool& on);

/// A drop-down list that shows `current`. If true, add `list_row`s and call `ImGui::EndCombo`.
bool begin_choice(const char* id, std::string_view current);

/// Something that a field offers in place of the word being typed.
struct completion {
    std::string word;
    std::string detail;
};

/// The completions of a word, the best first.
using completer = std::function<std::vector<completion>(std::string_view begun)>;

/// Shows `value` and edits a copy. True when Enter or a click elsewhere has stored a changed text in `value`.
/// Completions are listed under it: the arrows choose one, and Tab or a click takes it.
bool text_field(const char* id, std::string& value, std::string_view hint = {},
                const completer& complete = {});
/// What is being typed in that field of the present window, if anything.
const std::string* typed_so_far(const char* id);

/// A field that stores every key stroke, for searching. True when Enter is pressed in it.
bool search_field(const char* id, std::string& value, std::string_view hint);

/// Where the last widget was drawn.
box last_widget();

/// Puts the next widgets, `width` pixels in all, at the right end of the present line.
void align_right(float width);

} // namespace vigil::ui
