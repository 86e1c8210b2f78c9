#include "game/testing/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace vigil::testing {

void share_out(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    const std::size_t wanted =
        std::min<std::size_t>(count, threads > 0 ? threads : std::thread::hardware_concurrency());
    std::vector<std::future<void>> helpers;
    for (std::size_t helper = 1; helper < wanted; ++helper) {
        helpers.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (auto& helper : helpers) {
        helper.get();
    }
}

} // namespace vigil::testing
