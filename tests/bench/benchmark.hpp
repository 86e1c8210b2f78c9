#pragma once

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <string>
#include <vector>

namespace vigil::bench {

struct options {
    /// Print one JSON object instead of a table.
    bool json = false;
    /// Run just long enough to see that the benchmark works and that its checksums agree.
    bool quick = false;
    std::vector<std::string> files;
};

/// A benchmark throws when its variants disagree.
struct benchmark {
    const char* name;
    const char* description;
    void (*run)(const options&);
    /// What the files that it takes are, or null when it takes none.
    const char* files = nullptr;
};

inline std::vector<benchmark>& benchmarks() {
    static std::vector<benchmark> all;
    return all;
}

/// Use as `const bool registered = register_benchmark({...});`.
inline bool register_benchmark(const benchmark& added) noexcept {
    benchmarks().push_back(added);
    return true;
}

/// The processor time that `work` takes on this thread, which leaves out other programs' turns.
template <class Work>
double seconds_of(Work&& work) {
    timespec start{};
    timespec end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    work();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return static_cast<double>(end.tv_sec - start.tv_sec) +
           static_cast<double>(end.tv_nsec - start.tv_nsec) * 1e-9;
}

inline double percentile(std::vector<double> samples, double share) {
    const auto rank =
        std::min(samples.size() - 1, static_cast<std::size_t>(share * static_cast<double>(samples.size())));
    std::nth_element(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(rank), samples.end());
    return samples[rank];
}

inline double median(std::vector<double> samples) {
    return percentile(std::move(samples), 0.5);
}

} // namespace vigil::bench
