#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vigil::tests::fuzz {

/// One of our readers of users' bytes.
struct reader {
    std::string_view name;
    /// Sound inputs to start from.
    std::vector<std::string> (*samples)();
    /// Reads the bytes and briefly runs what they hold. Returns false if they were refused in the documented
    /// way; any other exception is a fault.
    bool (*accepts)(std::string_view bytes);
};

const std::vector<reader>& readers();

} // namespace vigil::tests::fuzz
