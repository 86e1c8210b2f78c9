#pragma once

#include <vigil/ai/tree.hpp>

// The usual ways to load a tree. They are kept apart from <vigil/ai/load.hpp>, which has the rest, because
// that needs <filesystem>.
namespace vigil::json {

class file_source;
/// The real files. See <vigil/json/files.hpp>.
file_source& disk();

} // namespace vigil::json

namespace vigil::ai {

/// Limits, once subtrees are expanded.
inline constexpr std::size_t max_nodes = 50'000;
inline constexpr std::size_t max_levels = 64;
inline constexpr std::size_t max_expression_depth = 64;

/// A string or a `std::filesystem::path`, for the length of a call.
struct file_name {
    std::string_view text;
    const void* path = nullptr;

    template <class Text>
        requires std::is_convertible_v<const Text&, std::string_view> &&
                 (!requires(const Text& given) { given.native(); })
    file_name(const Text& given) : text(given) {}
    template <class Path>
        requires requires(const Path& given) { given.parent_path(); }
    file_name(const Path& given) : path(&given) {}
    template <class Entry>
        requires requires(const Entry& given) { given.path().parent_path(); }
    file_name(const Entry& given) : path(&given.path()) {}
};

/// These list every error and warning in `problems`, give nothing if there was an error, and throw nothing.
/// The file and its subtrees are read from `files`. A file that cannot be read is reported at `named_at`, if
/// given.
std::optional<tree> load_tree(file_name file, const basic_catalogue& known, json::file_source& files,
                              json::diagnostics& problems);
std::optional<tree> load_tree(file_name file, const basic_catalogue& known, json::file_source& files,
                              json::diagnostics& problems, const json::location& named_at);
std::optional<tree> parse_tree(std::string_view text, const basic_catalogue& known,
                               json::diagnostics& problems);
std::optional<tree> compile_tree(const json::value& document, const basic_catalogue& known,
                                 json::diagnostics& problems);

/// The short forms read from disk, drop warnings and throw `json::load_error`.
tree load_tree(file_name file, const basic_catalogue& known);
tree parse_tree(std::string_view text, const basic_catalogue& known);
tree compile_tree(const json::value& document, const basic_catalogue& known);

/// As files write it.
json::value to_json(const value& held);

} // namespace vigil::ai
