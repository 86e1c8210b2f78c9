#pragma once

#include <vigil/json/value.hpp>

#include <string>

// Numbers take their shortest exact form in every locale; one that is not finite is written as null.
namespace vigil::json {

/// One line, with no spaces and no line break.
std::string to_compact(const value& written);
void append_compact(std::string& out, const value& written);

/// A file for people, ending in a line break. What is short stays on one line. A list of strings that is a
/// field of the top object, such as a map's rows, has one string a line.
std::string to_tidy(const value& written);

} // namespace vigil::json
