#include "game/testing/find_tests.hpp"

#include "game/level/paths.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/parse.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace vigil::testing {
namespace {

namespace fs = std::filesystem;

/// What editors and version control leave beside a file, and a test that has been put aside on purpose.
bool is_leftover(const fs::path& file) {
    constexpr std::array endings{"~", "#", ".bak", ".orig", ".rej", ".swp", ".tmp", ".disabled", ".vigil"};
    return file.filename().string().starts_with('.') ||
           std::ranges::any_of(endings, [&](const char* ending) { return level::has_suffix(file, ending); });
}

/// By its fields or, where it does not parse, by its name.
bool looks_like_a_test(const fs::path& file) {
    if (is_leftover(file) || !fs::is_regular_file(file)) {
        return false;
    }
    json::diagnostics ignored;
    if (const auto parsed = json::load(file, json::disk(), ignored)) {
        const auto has = [&](const char* field) { return parsed->root.find(field) != nullptr; };
        return has("expect") ? has("level") || has("tree") : has("level") && has("seconds");
    }
    const std::string name = json::lower_case(file.filename().string());
    return name.find(".json") != std::string::npos && name.find("scenario") != std::string::npos;
}

} // namespace

found_tests find_tests(std::span<const fs::path> paths) {
    std::map<fs::path, fs::path> by_real_path;
    std::set<fs::path> well_named;
    for (const auto& path : paths) {
        if (!fs::exists(path)) {
            throw json::file_error(path, "no such file or folder");
        }
        bool holds_a_test = false;
        const auto add = [&](const fs::path& file, bool is_well_named) {
            const fs::path real = fs::weakly_canonical(file);
            by_real_path.emplace(real, json::normal_path(file));
            if (is_well_named) {
                well_named.insert(real);
            }
            holds_a_test = true;
        };
        if (!fs::is_directory(path)) {
            add(path, true);
            continue;
        }
        std::set<fs::path> folders{fs::canonical(path)};
        for (fs::recursive_directory_iterator entry(path, fs::directory_options::follow_directory_symlink);
             entry != fs::recursive_directory_iterator(); ++entry) {
            if (entry->is_directory()) {
                if (!folders.insert(fs::canonical(*entry)).second) {
                    entry.disable_recursion_pending();
                }
            } else if (level::is_named_as_test(*entry) || looks_like_a_test(*entry)) {
                add(*entry, level::is_named_as_test(*entry));
            }
        }
        if (!holds_a_test) {
            throw json::file_error(path, fmt::format("no file here is named *{} or *{}",
                                                     level::scenario_suffix, level::trace_suffix));
        }
    }
    found_tests found;
    for (const auto& [real, given] : by_real_path) {
        found.files.push_back(given);
        if (!well_named.contains(real)) {
            found.misnamed.insert(given);
        }
    }
    return found;
}

} // namespace vigil::testing
