#pragma once

#include <vigil/ai/tree.hpp>
#include <vigil/json/reader.hpp>

namespace vigil::ai {

/// Limits, once subtrees are expanded.
inline constexpr std::size_t max_nodes = 50'000;
inline constexpr std::size_t max_levels = 64;
inline constexpr std::size_t max_expression_depth = 64;

/// Lists every error and warning in `problems`, and gives nothing if there was an error. The file and its
/// subtrees are read from `files`. A file that cannot be read is reported at `named_at`, if given.
std::optional<tree> load_tree(const std::filesystem::path& file, const basic_catalogue& known,
                              json::file_source& files, json::diagnostics& problems,
                              const json::location& named_at = {});

/// As above, for a tree that is already parsed or is written inside another file.
std::optional<tree> read_tree(const json::reader& document, const basic_catalogue& known,
                              json::file_source& files, json::diagnostics& problems);

/// The short forms read from disk, drop warnings and throw `json::load_error`.
tree load_tree(const std::filesystem::path& file, const basic_catalogue& known);
tree parse_tree(std::string_view text, const basic_catalogue& known);
tree compile_tree(const json::value& document, const basic_catalogue& known);

/// The file that a `subtree` inside `naming_file` means by `written`: the one beside it, or else the one in
/// the catalogue's library.
std::optional<std::filesystem::path> find_subtree(std::string_view written,
                                                  const std::filesystem::path& naming_file,
                                                  const basic_catalogue& known, json::file_source& files);

/// A key's value as files write it: a boolean, a number, a string, `[x, y]`, an entity's number (in quotes
/// if it is large), a list of items, a record's fields in a list or by name, or null for what is unset.
/// Reports anything else.
std::optional<value> read_value(const json::reader& written, const data_type& wanted);
json::value to_json(const value& held);

} // namespace vigil::ai
