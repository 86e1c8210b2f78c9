#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

// The part of saving that differs between systems.
namespace vigil::json::detail {

/// Writes `bytes` to the new file `draft`, waits until they are on the disk, and puts it in `target`'s place
/// with `target`'s owner and permissions. A failure may leave the draft.
std::error_code replace_file(const std::filesystem::path& target, const std::filesystem::path& draft,
                             std::string_view bytes);

/// Of a file or folder that exists.
bool is_writable(const std::filesystem::path& existing);

} // namespace vigil::json::detail
