#pragma once

#include <cstddef>
#include <functional>

namespace vigil::testing {

/// Calls `work` once with each number below `count`, on so many threads, or with 0 on one for each core.
/// Throws what it throws.
void share_out(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

} // namespace vigil::testing
