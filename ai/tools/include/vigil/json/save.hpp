#pragma once

#include <vigil/json/files.hpp>

namespace vigil::json {

/// Replaces a file so that, whatever happens, it holds either all its old bytes or all the new ones. Makes
/// missing folders, follows a symbolic link and keeps the file's permissions. Throws `file_error`.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);

} // namespace vigil::json
