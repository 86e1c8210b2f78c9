#pragma once

#include <vigil/json/diagnostics.hpp>
#include <vigil/json/files.hpp>
#include <vigil/json/value.hpp>

#include <optional>

namespace vigil::json {

inline constexpr std::size_t max_depth = 256;

struct document {
    std::filesystem::path file;
    value root;
    bool has_comments = false;
};

/// Accepts a byte-order mark, CRLF and comments. Bad syntax is reported with its line and column, and gives
/// nothing. A key given twice is an error too, but the document is still given, with the first of the two.
std::optional<document> parse(std::string_view text, const std::filesystem::path& file,
                              diagnostics& problems);

/// Reads and parses. A file that cannot be read is reported at `named_at`, if another file named it.
std::optional<document> load(const std::filesystem::path& file, file_source& files, diagnostics& problems,
                             const location& named_at = {});

/// A number as JSON writes it, in any locale. Nothing past the range of a double.
std::optional<double> parse_number(std::string_view text);

/// For text that should be right, such as a test's or the program's own output. Throws `load_error`.
value parse_or_throw(std::string_view text);

} // namespace vigil::json
