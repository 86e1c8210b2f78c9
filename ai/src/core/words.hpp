#pragma once

#include <vigil/ai/inspection.hpp>
#include <vigil/ai/tree.hpp>
#include <vigil/text.hpp>

#include <string>
#include <vector>

namespace vigil::ai::detail {

/// With the few digits that a reader wants, unless told otherwise; 0 gives it exactly.
std::string number_text(double number, int digits = 3);
std::string seconds_text(double seconds);
/// "0.65 (score 0.8 + inertia 0.25 - fatigue 0.4)".
std::string utility_text(const utility_state& parts);

} // namespace vigil::ai::detail
