#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::level {

/// The file that a command line means: a path, or the name of a level of the user's or a shipped one.
/// Throws, with the nearest name, when there is none.
std::filesystem::path find_level(std::string_view path_or_name);

struct menu_entry {
    std::filesystem::path file;
    /// The heading that it is under.
    std::string group;
};

inline constexpr std::string_view own_group = "Your own";

/// The levels to offer: those of `levels/menu.txt` in its order, each replaced by the user's edited copy
/// where there is one, and then the user's others. In that file a line that starts with `#` is a heading.
std::vector<menu_entry> menu_entries();
std::vector<std::filesystem::path> menu_levels();

/// Where to save a level that was opened from `file`: there, unless it is shipped and cannot be written.
std::filesystem::path save_path_for(const std::filesystem::path& file);

} // namespace vigil::level
