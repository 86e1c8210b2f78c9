#include "game/testing/reports/report.hpp"

#include "game/testing/reports/markup.hpp"
#include "game/testing/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::testing {
namespace {

std::string rates_text(const test_result& test) {
    std::string text;
    for (const auto& rate : test.rates) {
        text += fmt::format("  rate      {}\n", printable(rate));
    }
    return text;
}

struct test_totals {
    std::size_t failed = 0;
    std::size_t invalid = 0;
    double seconds = 0;

    explicit test_totals(std::span<const test_result> tests) {
        for (const auto& test : tests) {
            failed += test.failures.empty() ? 0U : 1U;
            seconds += test.seconds;
            invalid += test.input_errors.empty() ? 0U : 1U;
        }
    }
};

} // namespace

std::string failures_text(const test_result& test) {
    std::string text;
    for (const auto& failed : test.failures) {
        text += fmt::format("  expected  {}\n", printable(failed.expected));
        if (!failed.note.empty()) {
            text += fmt::format("  note      {}\n", printable(failed.note));
        }
        text += fmt::format("  instead   {}\n", printable(failed.found));
        for (const auto& line : failed.details) {
            text += fmt::format("  {}\n", printable(line));
        }
        text += '\n';
    }
    return text;
}

std::string report_text(std::span<const test_result> tests) {
    std::string text;
    for (const auto& test : tests) {
        text += fmt::format("{:<6}{}{}\n",
                            test.passed()           ? "ok"
                            : test.failures.empty() ? "ERROR"
                                                    : "FAIL",
                            printable(test.file.string()),
                            test.seeds > 1 ? fmt::format(" ({} seeds)", test.seeds) : "");
        text += rates_text(test) + failures_text(test);
    }
    const test_totals totals(tests);
    return fmt::format("{}{} passed, {} failed{}\n", text, tests.size() - totals.failed - totals.invalid,
                       totals.failed,
                       totals.invalid > 0 ? fmt::format(", {} could not be loaded", totals.invalid) : "");
}

std::string junit_report(std::span<const test_result> tests) {
    const test_totals totals(tests);
    pugi::xml_document document;
    const auto suite = add_element(add_element(document, "testsuites"), "testsuite",
                                   {{"name", "vigil"},
                                    {"tests", std::to_string(tests.size())},
                                    {"failures", std::to_string(totals.failed)},
                                    {"errors", std::to_string(totals.invalid)},
                                    {"time", fmt::format("{:.6f}", totals.seconds)}});
    for (const auto& test : tests) {
        const auto entry = add_element(
            suite, "testcase",
            {{"name", test.file.filename().string()},
             {"classname", test.file.has_parent_path() ? test.file.parent_path().string() : "vigil"},
             {"file", test.file.string()},
             {"time", fmt::format("{:.6f}", test.seconds)}});
        if (!test.input_errors.empty()) {
            add_element(entry, "error", {{"message", "the file could not be loaded"}}, test.input_errors);
        } else if (!test.failures.empty()) {
            const auto& first = test.failures.front();
            add_element(entry, "failure", {{"message", first.expected + ": " + first.found}},
                        failures_text(test));
        }
        if (!test.rates.empty()) {
            add_element(entry, "system-out", {}, rates_text(test));
        }
    }
    return markup_of(document);
}

} // namespace vigil::testing
