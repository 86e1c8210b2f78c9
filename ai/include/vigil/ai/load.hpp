#pragma once

#include <vigil/ai/loading.hpp>
#include <vigil/json/reader.hpp>

namespace vigil::ai {

/// As `load_tree`, for a tree that is already parsed or is written inside another file.
std::optional<tree> read_tree(const json::reader& document, const basic_catalogue& known,
                              json::file_source& files, json::diagnostics& problems);

/// The file that a `subtree` inside `naming_file` means by `written`: the one beside it, or else the one in
/// the catalogue's library.
std::optional<std::filesystem::path> find_subtree(std::string_view written,
                                                  const std::filesystem::path& naming_file,
                                                  const basic_catalogue& known, json::file_source& files);

/// A key's value as files write it: a boolean, a number, a string, `[x, y]`, an entity's number (in quotes
/// if it is large), a list of items, a record's fields in a list or by name, or null for what is unset.
/// Reports anything else.
std::optional<value> read_value(const json::reader& written, const data_type& wanted);

} // namespace vigil::ai
