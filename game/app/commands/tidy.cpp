#include "game/app/commands/tidy.hpp"

#include "game/app/file_kind.hpp"
#include "game/app/named_files.hpp"
#include "game/app/terminal.hpp"

#include <vigil/json/rewrite.hpp>
#include <vigil/json/save.hpp>

#include <algorithm>

namespace vigil::app {
namespace {

void tidy_file(const std::filesystem::path& file, const tidy_options& options) {
    const std::string text = json::disk().read(file);
    const bool was_named = std::count(options.paths.begin(), options.paths.end(), file.string()) > 0;
    json::diagnostics problems;
    const auto parsed = json::parse(text, file, problems);
    if (parsed && !is_surely_ours(*parsed)) {
        if (was_named) {
            throw json::file_error(
                file, "is left alone, as it may be another program's; if not, run vigil check on it");
        }
        return;
    }
    problems.throw_if_errors();
    const std::string tidy = json::tidied(text, parsed->root);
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
    print_line(file.string() + ": tidied");
}

} // namespace

exit_status run_tidy(const tidy_options& options) {
    return for_each_file(options.paths, [&](const std::filesystem::path& file) {
        tidy_file(file, options);
        return true;
    });
}

} // namespace vigil::app
