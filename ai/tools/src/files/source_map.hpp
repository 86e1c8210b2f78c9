#pragma once

#include <vigil/json/value.hpp>

#include <string_view>
#include <vector>

namespace vigil::json {

/// Where a value is in the text that it was parsed from. In order, an item of a list or an object is its
/// `lead`, `key`, `text`, `before_comma`, a comma unless it is the last, and its `trail`.
struct source_map {
    const value* parsed = nullptr;
    /// Space and comments, from the end of the line before.
    std::string_view lead;
    /// In its quotes, and then all from there to the value.
    std::string_view key;
    std::string_view colon;
    std::string_view text;
    std::string_view before_comma;
    /// The rest of its line, if that is only space and comments.
    std::string_view trail;

    /// For a list or an object: the rest of the opening bracket's line, its items, and what follows them.
    std::string_view head;
    std::vector<source_map> parts;
    std::string_view tail;
};

/// The root's `lead` and `trail` are all that is before and after it. It points into both arguments.
source_map map_source(std::string_view text, const value& root);

} // namespace vigil::json
