#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace vigil::level {

/// One of the user's own folders, such as "levels": in `vigil` in `platform::data_folder`. It may not exist
/// yet.
std::filesystem::path user_folder(std::string_view name);

/// The way down from `folder` to `file`, if it is inside. Links are not followed.
std::optional<std::filesystem::path> path_within(const std::filesystem::path& folder,
                                                 const std::filesystem::path& file);

inline constexpr std::string_view scenario_suffix = ".scenario.json";
inline constexpr std::string_view trace_suffix = ".trace.json";

/// In any letter case.
bool has_suffix(const std::filesystem::path& file, std::string_view suffix);

/// Whether it is named as a scenario or a trace is.
inline bool is_named_as_test(const std::filesystem::path& file) {
    return has_suffix(file, scenario_suffix) || has_suffix(file, trace_suffix);
}

} // namespace vigil::level
