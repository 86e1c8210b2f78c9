#pragma once

#include <string>
#include <string_view>

namespace vigil::level {

/// `1 seed`, `3 seeds`.
inline std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace vigil::level
