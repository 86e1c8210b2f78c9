#include "game/app/commands/test.hpp"

#include "game/app/named_files.hpp"
#include "game/app/problem_log.hpp"
#include "game/app/progress_bar.hpp"
#include "game/app/terminal.hpp"
#include "game/level/shipped.hpp"
#include "game/level/text.hpp"
#include "game/match/output_file.hpp"
#include "game/testing/find_tests.hpp"
#include "game/testing/reports/report.hpp"
#include "game/testing/wording.hpp"

#include <vigil/ai/trace.hpp>
#include <vigil/json/save.hpp>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>
#include <set>

namespace vigil::app {
namespace {

namespace fs = std::filesystem;

/// Every Nth file, so that each scenario's seeds stay together and its pass rate can be judged.
std::vector<fs::path> files_of_shard(const std::vector<fs::path>& files, const std::string& shard) {
    const auto [index, count] = level::pair_in(shard, "/").value_or(std::pair(0U, 0U));
    if (index < 1 || index > count) {
        throw std::invalid_argument("--shard takes I/N with I from 1 to N, such as 2/4, not " +
                                    json::quote(shard));
    }
    std::vector<fs::path> chosen;
    for (std::size_t each = 0; each < files.size(); ++each) {
        if (each % count == index - 1) {
            chosen.push_back(files[each]);
        }
    }
    return chosen;
}

/// A result for each tree file, which fails if too few of its nodes were entered.
std::vector<testing::test_result> coverage_results(const ai::coverage& covered, double least_percent) {
    std::vector<testing::test_result> results;
    // Every level runs the shipped director, whether or not it has anything to win.
    const fs::path director = fs::weakly_canonical(level::shipped_folder("assets") / "trees/director.json");
    const std::vector<fs::path> lacking = covered.files_below(least_percent);
    for (const auto& [path, file] : covered.files()) {
        if (path == director) {
            continue;
        }
        testing::test_result& result = results.emplace_back(testing::test_result{shown_path(path)});
        if (std::ranges::count(lacking, path) > 0) {
            result.failures.push_back(
                {.expected = fmt::format("coverage of at least {}%", least_percent),
                 .found = fmt::format("{} is covered less than {}%: {} of {} entered", shown_path(path),
                                      least_percent, file.entered(), counted(file.nodes.size(), "node"))});
        }
    }
    return results;
}

} // namespace

exit_status run_test(const test_options& options) {
    const bool count_coverage = options.coverage || options.least_coverage;
    const auto page = fs::path(options.output) / "coverage.html";
    if (!options.junit.empty()) {
        json::check_output(options.junit, match::outputs::junit);
    }
    if (count_coverage) {
        json::check_output(page, match::outputs::coverage_page);
    }
    const auto found = testing::find_tests(std::vector<fs::path>(options.paths.begin(), options.paths.end()));
    const auto game = named_catalogue(options.catalogue);
    progress_bar bar("runs", false);
    auto result =
        testing::run_suite(files_of_shard(found.files, options.shard),
                           {.seeds = options.seeds,
                            .first_seed = options.first_seed,
                            .threads = options.jobs,
                            .count_coverage = count_coverage,
                            .recordings = options.output,
                            .misnamed = found.misnamed,
                            .game = game.get(),
                            .progress = [&](std::size_t done, std::size_t total) { bar.show(done, total); }});
    bar.clear();
    auto status = exit_status::fine;
    std::set<std::string_view> reported;
    for (const auto& test : result.tests) {
        if (!test.input_errors.empty()) {
            // A broken tree or level is named once, however many scenarios use it.
            if (reported.insert(test.input_errors).second) {
                log_problems(test.input_errors);
            }
            status = exit_status::bad_input;
        } else if (!test.passed()) {
            status = std::max(status, exit_status::failed);
        }
    }
    std::cout << testing::report_text(result.tests);
    if (count_coverage) {
        std::cout << '\n' << result.covered.text();
        json::write_output(page, match::outputs::coverage_page, result.covered.page());
        print_line("The trees are drawn in " + page.string());
    }
    if (options.least_coverage) {
        for (testing::test_result& tree : coverage_results(result.covered, *options.least_coverage)) {
            if (!tree.passed()) {
                print_line("FAIL  " + tree.failures.front().found);
                status = std::max(status, exit_status::failed);
            }
            result.tests.push_back(std::move(tree));
        }
    }
    if (!options.junit.empty()) {
        std::cout.flush();
        json::write_output(options.junit, match::outputs::junit, testing::junit_report(result.tests));
    }
    return status;
}

exit_status run_trace(const std::string& file, const std::string& catalogue) {
    json::diagnostics problems;
    const auto traced = ai::load_trace(file, json::disk(), problems, named_catalogue(catalogue).get());
    problems.throw_if_errors();
    for (const auto& line : ai::run_trace(*traced)) {
        print_line(line);
    }
    return exit_status::fine;
}

} // namespace vigil::app
