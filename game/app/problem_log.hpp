#pragma once

#include <vigil/json/diagnostics.hpp>

namespace vigil::app {

/// One message for each problem. With `at_most` a warning, errors are logged as warnings too.
void log_problems(const json::diagnostics& problems, json::severity at_most = json::severity::error);

/// One error for each line, as of `diagnostics::text`.
void log_problems(std::string_view lines);

} // namespace vigil::app
