#pragma once

#include "game/testing/suite.hpp"

namespace vigil::testing {

/// A line for each test, each failure in full, and the totals. It leaves out the text of input errors.
std::string report_text(std::span<const test_result> tests);

/// What was expected, what happened instead, and the details, as indented lines.
std::string failures_text(const test_result& test);

/// JUnit XML, with one test case for each result.
std::string junit_report(std::span<const test_result> tests);

} // namespace vigil::testing
