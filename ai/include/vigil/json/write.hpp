#pragma once

#include <vigil/json/files.hpp>
#include <vigil/json/value.hpp>

#include <functional>
#include <optional>
#include <string>

// Numbers take their shortest exact form in every locale; one that is not finite is written as null.
namespace vigil::json {

/// One line, with no spaces and no line break.
std::string to_compact(const value& written);
void append_compact(std::string& out, const value& written);

inline constexpr std::size_t tidy_width = 110;

/// Where a part of a file starts: how far its line is indented, and how much follows that.
struct tidy_place {
    std::size_t indent = 0;
    std::size_t column = 0;
};

struct tidy_options {
    /// For a part of a file, which comes without the indent and with no line break at its end.
    std::optional<tidy_place> place;
    /// Gives the text of a value that is to stay as somebody wrote it, or else nothing.
    std::function<std::string(const value&)> spelling;
};

/// A file for people, ending in a line break. What is short stays on one line. A list of strings that is a
/// field of the top object, such as a map's rows, has one string a line.
std::string to_tidy(const value& written, const tidy_options& options = {});

} // namespace vigil::json
