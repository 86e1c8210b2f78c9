#pragma once

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/portable.hpp>

namespace vigil::ai::detail {

/// Runs `work` for each lane, and returns the lanes for which it threw.
template <class Work>
VIGIL_INLINE lanes guarded(block_view& block, lanes agents, Work work) {
    lanes threw = 0;
    for (const unsigned lane : each(agents)) {
        VIGIL_TRY {
            work(lane);
        }
        VIGIL_CATCH_ALL {
            keep_exception(block);
            threw |= only(lane);
        }
    }
    return threw;
}

} // namespace vigil::ai::detail
