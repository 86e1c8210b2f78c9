#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace vigil::app {

/// Shows how far long work has got: as a bar on a terminal, and elsewhere, if it `logs`, as a line now and
/// then.
class progress_bar {
public:
    /// As in "runs".
    explicit progress_bar(std::string_view units, bool logs = true) : units_(units), logs_(logs) {}

    void show(std::uint64_t done, std::uint64_t total, std::string_view remark = {});
    /// Call it before printing anything else.
    void clear();

private:
    std::string units_;
    bool logs_;
    bool is_drawn_ = false;
    std::chrono::steady_clock::time_point logged_ = std::chrono::steady_clock::now();
};

} // namespace vigil::app
