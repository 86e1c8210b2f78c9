#pragma once

#include <string>

namespace vigil::app {

struct log_options {
    std::string level = "info";
    /// Gets a copy of every message; empty for none.
    std::string file;
};

/// Sends spdlog's messages to standard error, which keeps standard output for results.
void start_logging(const log_options& options);

/// Whether a message could not be added to the log file. That has been reported.
bool log_file_failed();

} // namespace vigil::app
