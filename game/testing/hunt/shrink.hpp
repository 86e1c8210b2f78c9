#pragma once

#include "game/testing/hunt/scripted_run.hpp"

namespace vigil::testing {

/// The same fault by as few and as short moves as it can find, in a bounded number of ticks. It gives up
/// early, with the best so far, when `should_stop` says so.
find shrink(const scenario& hunted, find found, const std::function<bool()>& should_stop);

} // namespace vigil::testing
