#pragma once

#include <vigil/json/files.hpp>

#include <functional>
#include <memory>
#include <ostream>

// Everything that is written goes through here. Each function throws `file_error`.
namespace vigil::json {

/// Replaces a file so that, whatever happens, it holds either all its old bytes or all the new ones. Makes
/// missing folders, follows a symbolic link, and keeps the file's owner and permissions. A stream, such as
/// `/dev/stdout` or a pipe, is added to instead.
///
/// This is for saving a document that was read from that file. Anything else is an output.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);

/// A kind of output, and how to know an earlier one.
struct output_kind {
    /// As in "a JUnit report".
    std::string_view noun;
    std::string_view starts_with;
    /// Somewhere in the first 1,024 bytes.
    std::string_view contains = {};
};

/// The rule for every output: it replaces only an empty file or one of its own kind. Call this before long
/// work, to refuse early what `write_output` would refuse or could not write.
void check_output(const std::filesystem::path& file, const output_kind& kind);

void write_output(const std::filesystem::path& file, const output_kind& kind, std::string_view bytes);

/// For an output that is written bit by bit. It replaces an earlier one at once.
std::unique_ptr<std::ostream> open_output(const std::filesystem::path& file, const output_kind& kind);

/// `stem` and `extension` in `folder`, with a number between them if that name is taken on disk or by
/// `is_reserved`.
std::filesystem::path unused_path(const std::filesystem::path& folder, std::string_view stem,
                                  std::string_view extension,
                                  const std::function<bool(const std::filesystem::path&)>& is_reserved = {});

/// Whether this user may write that file, or else make it.
bool can_write(const std::filesystem::path& file);

} // namespace vigil::json
