#pragma once

namespace vigil::app {

enum class exit_status {
    fine = 0,
    /// An expectation failed or a replay diverged.
    failed = 1,
    bad_input = 2,
};

} // namespace vigil::app
