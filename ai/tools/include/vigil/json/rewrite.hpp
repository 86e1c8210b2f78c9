#pragma once

#include <vigil/json/value.hpp>

#include <string>

// Writing over a file that a person wrote. `text` must have parsed, with no error, as `root`.
namespace vigil::json {

/// As `to_tidy`, with each number and string spelt as it is in `text`, so that no digit is lost. Comments go.
std::string tidied(std::string_view text, const value& root);

/// `text`, changed as little as it takes to say `edited`. All else keeps its bytes. An item that has moved
/// takes its comments along, and what is new is laid out as `to_tidy` would.
std::string patched(std::string_view text, const value& root, const value& edited);

std::size_t count_comments(std::string_view text);

} // namespace vigil::json
