#include "game/level/catalogue.hpp"

#include "game/level/paths.hpp"
#include "game/level/shipped.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/save.hpp>

#include <algorithm>
#include <sstream>

namespace vigil::level {
namespace {

namespace fs = std::filesystem;

/// Relative to the levels folder.
std::vector<menu_entry> shipped_menu() {
    std::vector<menu_entry> entries;
    std::string group;
    std::istringstream lines(json::disk().read(shipped_folder("levels") / "menu.txt"));
    for (std::string line; std::getline(lines, line);) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        if (line.starts_with("# ")) {
            group = line.substr(2);
        } else if (!line.empty()) {
            entries.push_back({line, group});
        }
    }
    return entries;
}

/// Those in a levels folder and in its lessons.
std::vector<fs::path> levels_in(const fs::path& folder) {
    std::vector<fs::path> levels = json::disk().list(folder);
    const std::vector<fs::path> lessons = json::disk().list(folder / "lessons");
    levels.insert(levels.end(), lessons.begin(), lessons.end());
    std::erase_if(levels,
                  [](const fs::path& file) { return file.extension() != ".json" || is_named_as_test(file); });
    return levels;
}

} // namespace

fs::path find_level(std::string_view path_or_name) {
    const std::string given(path_or_name);
    for (const fs::path& file : {fs::path(given), fs::path(given + ".json")}) {
        if (json::disk().exists(file)) {
            return file;
        }
    }
    const std::string wanted = given.ends_with(".json") ? given : given + ".json";
    std::vector<std::string> names;
    for (const fs::path& folder : {user_folder("levels"), shipped_folder("levels")}) {
        for (const fs::path& file : levels_in(folder)) {
            const fs::path inside = file.lexically_relative(folder);
            for (const fs::path& spelling : {file.filename(), inside, "levels" / inside}) {
                if (json::same_name(spelling.string(), wanted)) {
                    return file;
                }
            }
            names.push_back(file.stem().string());
        }
    }
    const fs::path folder = fs::path(given).parent_path();
    if (!folder.empty()) {
        names.clear();
    }
    const std::string stem = fs::path(wanted).stem().string();
    for (const fs::path& file : json::disk().list(folder)) {
        if (file.extension() == ".json" && json::nearest_name(stem, {file.stem().string()})) {
            names.push_back(file.stem().string());
        }
    }
    const std::string fix = json::suggest(stem, names);
    throw json::file_error(given, "there is no such file or level" + (fix.empty() ? "" : "; " + fix));
}

std::vector<menu_entry> menu_entries() {
    std::vector<fs::path> own = levels_in(user_folder("levels"));
    std::vector<menu_entry> menu = shipped_menu();
    for (menu_entry& entry : menu) {
        const fs::path edited = user_folder("levels") / entry.file;
        entry.file = std::erase(own, edited) > 0 ? edited : shipped_folder("levels") / entry.file;
    }
    for (const fs::path& file : own) {
        menu.push_back({file, std::string(own_group)});
    }
    return menu;
}

std::vector<fs::path> menu_levels() {
    std::vector<fs::path> files;
    std::ranges::transform(menu_entries(), std::back_inserter(files), &menu_entry::file);
    return files;
}

fs::path save_path_for(const fs::path& file) {
    const fs::path real = fs::weakly_canonical(file);
    const auto shipped = path_within(shipped_folder("levels"), real);
    return shipped && !json::can_write(real) ? user_folder("levels") / *shipped : file;
}

} // namespace vigil::level
