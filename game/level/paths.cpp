#include "game/level/paths.hpp"

#include "game/platform/system.hpp"

#include <vigil/json/files.hpp>
#include <vigil/json/names.hpp>

namespace vigil::level {

std::filesystem::path user_folder(std::string_view name) {
    return platform::data_folder() / "vigil" / name;
}

std::optional<std::filesystem::path> path_within(const std::filesystem::path& folder,
                                                 const std::filesystem::path& file) {
    const std::filesystem::path way =
        json::normal_path(std::filesystem::absolute(file)).lexically_relative(folder);
    return way.empty() || *way.begin() == ".." ? std::nullopt : std::optional(way);
}

bool has_suffix(const std::filesystem::path& file, std::string_view suffix) {
    return json::lower_case(file.filename().string()).ends_with(suffix);
}

} // namespace vigil::level
