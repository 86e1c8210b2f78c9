#pragma once

#include "core/program.hpp"

#include <vigil/json/names.hpp>

#include <deque>

namespace vigil::ai::detail {

struct expression_problem {
    std::string cause;
    std::string fix;
};

/// The names that an expression may use, and where its parts go.
struct expression_site {
    const symbols& own;
    const program& code;
    std::deque<expression>& store;
    /// Receives the contents of its literals.
    value_store& constants;
    /// Whether an unknown name is worth the search for a near one.
    bool suggests = true;

    /// Null if there is none.
    const expression* find(std::string_view name) const;
    expression_problem unknown(std::string_view name) const;
};

/// Null after an error. Its errors and warnings are reported at `where()`.
const expression* parse_expression(std::string_view text, const std::optional<data_type>& wanted,
                                   const expression_site& site, const std::function<json::location()>& where,
                                   json::diagnostics& problems);

/// Whether an expression could name this: letters of any script, digits and `_`, not led by a digit.
bool is_identifier(std::string_view name, bool with_dots = false);
bool is_name_letter(char letter);

/// "a number", "an entity".
std::string with_article(const data_type& type);

} // namespace vigil::ai::detail
