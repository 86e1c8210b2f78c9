#pragma once

#include "core/program.hpp"

namespace vigil::ai::detail {

struct expression_error {
    std::string cause;
    std::string fix;
};

/// The names that an expression may use, and where its parts go.
struct expression_site {
    const symbols& own;
    const symbols& common;
    std::deque<expression>& store;
    /// Receives its string literals.
    std::vector<std::string>& texts;
    /// Whether an unknown name is worth the search for a near one.
    bool suggests = true;

    /// Null if there is none.
    const expression* find(std::string_view name) const;
    expression_error unknown(std::string_view name) const;
};

/// Throws `expression_error`.
const expression& parse_expression(std::string_view text, std::optional<value_type> wanted,
                                   const expression_site& site);

/// Whether an expression could name this: letters of any script, digits and `_`, not led by a digit.
bool is_identifier(std::string_view name, bool with_dots = false);

/// "a number", "an entity".
std::string with_article(value_type type);

} // namespace vigil::ai::detail
