#include "game/app/commands/tidy.hpp"

#include "game/app/named_files.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <iostream>

namespace vigil::app {
namespace {

void tidy_file(const std::filesystem::path& file, const tidy_options& options) {
    const std::string text = json::disk().read(file);
    json::diagnostics problems;
    const auto parsed = json::parse(text, file, problems);
    problems.throw_if_errors();
    const std::string tidy = json::to_tidy(parsed->root);
    if (tidy == text) {
        return;
    }
    if (parsed->has_comments && !options.force) {
        throw json::file_error(
            file, R"(has comments, which tidying would drop; move them to "note" fields, or pass --force)");
    }
    if (options.only_check) {
        throw json::file_error(file, "is not tidy; run vigil tidy on it");
    }
    json::write_atomically(file, tidy);
    std::cout << file.string() << ": tidied\n";
}

} // namespace

exit_status run_tidy(const tidy_options& options) {
    return for_each_file(options.paths, [&](const std::filesystem::path& file) {
        tidy_file(file, options);
        return true;
    });
}

} // namespace vigil::app
