#pragma once

#include <vigil/ui/context.hpp>
#include <vigil/ui/theme.hpp>

#include <string>
#include <string_view>

// Text here is drawn as it is given: ImGui's `%` and `##` mean nothing in it, and it may be in any script.
namespace vigil::ui {

vec2 measure(std::string_view words, face typeface = face::body);

/// The text's first line, cut short with an ellipsis if it is wider than `width`.
std::string fit_text(std::string_view words, float width, face typeface = face::body);

/// Draws from a top left corner, without taking room in a panel.
void draw_text(ImDrawList& canvas, vec2 corner, std::string_view words, colour ink = theme::text,
               face typeface = face::body, float zoom = 1);

void text(std::string_view words, colour ink = theme::text, face typeface = face::body);
void wrapped_text(std::string_view words, colour ink = theme::text, face typeface = face::body);

/// Text that lines up with the buttons and fields beside it.
void row_text(std::string_view words, colour ink = theme::text, face typeface = face::body);

/// Starts a section of a panel.
void heading(std::string_view words);

/// A number with so many decimal places.
std::string fixed(double number, int places);

/// The tip, with the key that does the same if the host has it.
std::string with_key(std::string_view tip, std::string_view key_name);

/// Shows the text beside the pointer.
void show_tip(std::string_view words);

/// Shows the text while the last widget is pointed at.
void tooltip(std::string_view words);

} // namespace vigil::ui
