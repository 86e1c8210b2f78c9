#pragma once

#include <vigil/json/diagnostics.hpp>

namespace vigil::json {

bool has_comments(std::string_view text);

/// Says in a user's terms why the parser stopped after reading `consumed` bytes.
diagnostic explain_syntax_error(std::string_view text, std::size_t consumed, std::string_view parser_message,
                                std::string file);

/// In quotes and escaped, with U+FFFD for any bytes that are not UTF-8.
std::string escaped(const std::string& text);

} // namespace vigil::json
