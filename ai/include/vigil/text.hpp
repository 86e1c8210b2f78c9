#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The small pieces of English that messages and reports share.
namespace vigil {

/// `1 seed`, `3 seeds`.
std::string counted(std::size_t count, std::string_view noun);

/// `a, b and c`.
std::string listed(const std::vector<std::string>& items, std::string_view last_joint = " and ",
                   std::string_view joint = ", ");

/// All the items if there are `most` or fewer; else the first few, and then `12 more`.
std::vector<std::string> abridged(std::vector<std::string> items, std::size_t most = 8);

/// To two decimal places at most.
std::string short_number(double number);

/// Rounded down, so that only all of it is `100%`.
std::string percentage(std::size_t part, std::size_t whole);

/// A text as it may go to a terminal, on one line. Control characters are written as in JSON (`\n`,
/// `\u001b`), and bytes that are not UTF-8 become U+FFFD. Applying it twice changes nothing more.
std::string printable(std::string_view text);

/// Printable, and relative to the working directory where it lies below that.
std::string shown_path(const std::filesystem::path& file);

/// Roughly how many Latin letters wide a text is.
std::size_t text_columns(std::string_view text);

/// Cut to about that width, with an ellipsis.
std::string shortened(std::string_view text, std::size_t columns);

} // namespace vigil
