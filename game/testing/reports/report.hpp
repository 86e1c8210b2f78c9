#pragma once

#include "game/testing/suite.hpp"

namespace vigil::testing {

/// A line for each test, each failure in full, and the totals. It leaves out the text of input errors.
std::string report_text(std::span<const test_result> tests);

/// JUnit XML, with one test case for each file.
std::string junit_report(std::span<const test_result> tests);

} // namespace vigil::testing
