#pragma once

#include <malloc.h>

#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace vigil::bench {

inline constexpr double mebibyte = 1024 * 1024;

/// In bytes.
inline double heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A size that Linux reports for this process, in bytes: "VmRSS:" is resident, and "VmHWM:" its peak.
inline double process_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) {
            return std::stod(line.substr(field.size())) * 1024;
        }
    }
    throw std::runtime_error("/proc/self/status has no " + std::string(field));
}

/// The most resident memory that `work` adds, in bytes.
template <class Work>
double peak_bytes_of(Work&& work) {
    malloc_trim(0);
    // This resets the peak.
    std::ofstream("/proc/self/clear_refs") << 5;
    const double before = process_bytes("VmRSS:");
    work();
    return process_bytes("VmHWM:") - before;
}

} // namespace vigil::bench
