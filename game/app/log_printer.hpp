#pragma once

#include "game/match/history/transcript.hpp"

#include <string>
#include <vector>

namespace vigil::app {

/// Prints a match's event log to standard output, and at debug level logs each NPC's decisions.
/// A failure to write throws, unless it is only that the reader has gone.
class log_printer {
public:
    explicit log_printer(double sample_seconds) : sample_seconds_(sample_seconds) {}

    /// Call it before the first step and after each. `recorded` is as for `match::state_line`.
    void print(const match::match& played, const match::transcript* recorded = nullptr);
    void print_end(const match::match& played, const match::transcript* recorded = nullptr);

    /// Whether standard output was a pipe, and its other end is closed.
    bool reader_gone() const { return reader_gone_; }

private:
    void log_decisions(const match::match& played);
    void write(const std::string& text) const;

    double sample_seconds_;
    std::string lines_;
    /// What each actor was last said to be doing.
    std::vector<std::string> decisions_;
    bool reader_gone_ = false;
};

} // namespace vigil::app
