#pragma once

#include <vigil/json/save.hpp>

// The kinds of file that commands write, for `json::write_output`.
namespace vigil::match::outputs {

inline constexpr json::output_kind recording{"a recording", R"({"recording":"vigil")"};
inline constexpr json::output_kind svg{"an SVG file", "<", "<svg"};
inline constexpr json::output_kind png{"a PNG picture", "\x89PNG"};
inline constexpr json::output_kind junit{"a JUnit report", "<", "<testsuite"};
inline constexpr json::output_kind coverage_page{"a coverage page", "<!DOCTYPE html",
                                                 "Behaviour tree coverage"};
inline constexpr json::output_kind schema{"one of Vigil's schemas", "{", R"("title": "Vigil )"};
/// Each line starts with its date.
inline constexpr json::output_kind log{"a log", "20", ": "};
/// Whatever is named as a log may be added to.
inline constexpr json::output_kind any_log{"a log", ""};

} // namespace vigil::match::outputs
