#include "game/level/reading/assets.hpp"

#include <algorithm>

namespace vigil::level {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_ancestors = 64;

/// A file beside the one that is wanted, whose name differs only in letter case or spaces.
std::optional<fs::path> near_miss_of(const fs::path& wanted, const fs::path& naming,
                                     json::file_source& files) {
    const auto folded = [](const fs::path& file) {
        std::string name = json::lower_case(file.filename().string());
        std::erase(name, ' ');
        return name;
    };
    for (const fs::path& each : files.list(wanted.parent_path())) {
        if (folded(each) == folded(wanted) && each.filename() != naming.filename()) {
            return each;
        }
    }
    return std::nullopt;
}

void report_missing(std::string_view name, bool is_bare, const fs::path& neighbour,
                    const json::reader& written, const fs::path& folder, std::string_view noun,
                    json::file_source& files) {
    std::vector<std::string> known = names_in(folder, files);
    const std::vector<std::string> neighbours = names_in(neighbour.parent_path(), files);
    const std::string stem = neighbour.stem().string();
    const auto nearest = json::nearest_name(stem, neighbours);
    if (is_bare) {
        if (nearest && *nearest != fs::path(written.file()).stem().string()) {
            known.emplace_back(*nearest);
        }
        written.unknown(noun, name, known);
    } else {
        written.error("there is no " + std::string(noun) + " file " + neighbour.string(),
                      nearest ? "did you mean " + json::quote(std::string(*nearest) + ".json") + "?"
                              : "a path is relative to the file that it is written in");
    }
}

} // namespace

std::vector<std::string> names_in(const fs::path& folder, json::file_source& files) {
    std::vector<std::string> names;
    for (const fs::path& file : files.list(folder)) {
        if (file.extension() == ".json") {
            names.push_back(file.stem().string());
        }
    }
    return names;
}

std::optional<fs::path> find_asset(std::string_view name, const json::reader& written, const fs::path& folder,
                                   std::string_view noun, json::file_source& files) {
    const bool has_extension = json::lower_case(name).ends_with(".json");
    const bool is_bare = !has_extension && name.find_first_of("/\\") == name.npos;
    const std::string file_name = std::string(name) + (has_extension ? "" : ".json");
    fs::path neighbour = json::beside(written.file(), file_name);
    if (!is_bare && files.exists(neighbour)) {
        return neighbour;
    }
    if (const auto meant = is_bare ? std::nullopt : near_miss_of(neighbour, written.file(), files)) {
        written.error("there is no " + std::string(noun) + " file " + neighbour.string(),
                      "did you mean " + json::quote(meant->filename().string()) + "?");
        return std::nullopt;
    }
    for (const std::string& spelling : {file_name, json::lower_case(file_name)}) {
        if (fs::path shipped = json::beside(folder / "", spelling); files.exists(shipped)) {
            if (has_extension) {
                written.warning(
                    "there is no " + neighbour.string() + ", so the shipped " + std::string(noun) +
                        " is used",
                    "if that is meant, write " +
                        json::quote(name.substr(0, name.size() - std::string_view(".json").size())));
            }
            return shipped;
        }
    }
    if (files.exists(neighbour)) {
        return neighbour;
    }
    report_missing(name, is_bare, neighbour, written, folder, noun, files);
    return std::nullopt;
}

std::optional<fs::path> find_parent(const json::reader& extends, const fs::path& folder,
                                    std::string_view noun, json::file_source& files,
                                    const std::vector<fs::path>& lineage) {
    const auto name = extends.string();
    auto file = name ? find_asset(*name, extends, folder, noun, files) : std::nullopt;
    if (!file) {
        return std::nullopt;
    }
    if (const auto start = std::find(lineage.begin(), lineage.end(), *file); start != lineage.end()) {
        std::string cycle;
        std::for_each(start, lineage.end(),
                      [&](const fs::path& each) { cycle += each.filename().string() + " -> "; });
        extends.error("this type extends itself: " + cycle + file->filename().string(), "break the cycle");
        return std::nullopt;
    }
    if (lineage.size() > most_ancestors) {
        extends.error("types extend each other deeper than the limit of 64");
        return std::nullopt;
    }
    return file;
}

std::string with_shipped::read(const fs::path& file) {
    const auto own = stand_in_for(file);
    return own ? json::disk().read(*own) : from_.files.read(file);
}

bool with_shipped::exists(const fs::path& file) {
    return from_.files.exists(file) || stand_in_for(file);
}

std::vector<fs::path> with_shipped::list(const fs::path& folder) {
    return from_.files.list(folder);
}

std::optional<fs::path> with_shipped::stand_in_for(const fs::path& file) const {
    const fs::path within = file.lexically_relative(from_.assets);
    if ((within.parent_path() != "things" && within != shipped_director) || from_.files.exists(file)) {
        return std::nullopt;
    }
    const fs::path own = shipped_folder("assets") / within;
    return json::disk().exists(own) ? std::optional(own) : std::nullopt;
}

} // namespace vigil::level
