#include "game/app/named_files.hpp"

#include "game/app/problem_log.hpp"
#include "game/level/catalogue.hpp"

#include <vigil/ai/catalogue_file.hpp>
#include <vigil/json/files.hpp>
#include <vigil/json/names.hpp>

#include <spdlog/spdlog.h>

#include <algorithm>

namespace vigil::app {
namespace {

namespace fs = std::filesystem;

/// Hidden files and folders are other programs', such as `.vscode`.
std::vector<fs::path> json_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        const std::string name = json::lower_case(entry->path().filename().string());
        if (name.starts_with('.') || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() && name.ends_with(".json") && !name.ends_with(".schema.json")) {
            files.push_back(entry->path());
        }
    }
    if (files.empty()) {
        throw json::file_error(folder, "holds no .json files");
    }
    std::sort(files.begin(), files.end());
    return files;
}

} // namespace

exit_status for_each_file(const std::vector<std::string>& paths,
                          const std::function<bool(const fs::path&)>& visit) {
    bool passed = true;
    const auto attempt = [&](const auto& work) {
        try {
            work();
        } catch (const json::load_error& failure) {
            log_problems(failure.problems());
            passed = false;
        } catch (const std::runtime_error& failure) {
            spdlog::error("{}", failure.what());
            passed = false;
        }
    };
    for (const std::string& path : paths) {
        std::vector<fs::path> files;
        attempt([&] {
            files = fs::is_directory(path) ? json_files_in(path) : std::vector{level::find_level(path)};
        });
        for (const fs::path& file : files) {
            attempt([&] { passed = visit(file) && passed; });
        }
    }
    return passed ? exit_status::fine : exit_status::bad_input;
}

std::unique_ptr<ai::basic_catalogue> named_catalogue(const std::string& file) {
    return file.empty() ? nullptr : std::make_unique<ai::basic_catalogue>(ai::load_catalogue(file));
}

} // namespace vigil::app
