#include "game/app/progress_bar.hpp"

#include "game/platform/system.hpp"

#include <spdlog/spdlog.h>

#include <iostream>
#include <utility>

namespace vigil::app {

void progress_bar::show(std::uint64_t done, std::uint64_t total, std::string_view remark) {
    constexpr std::size_t width = 30;
    constexpr std::chrono::seconds log_interval{5};
    const std::string text =
        fmt::format("{} of {} {}{}{}", done, total, units_, remark.empty() ? "" : ", ", remark);
    if (platform::has_terminal()) {
        const auto filled =
            static_cast<std::size_t>(static_cast<double>(done) / static_cast<double>(total) * width);
        std::cerr << fmt::format("\r[{}{}] {}\033[K", std::string(filled, '#'),
                                 std::string(width - filled, '.'), text);
        is_drawn_ = true;
    } else if (const auto now = std::chrono::steady_clock::now(); logs_ && now - logged_ >= log_interval) {
        logged_ = now;
        spdlog::info("{}", text);
    }
}

void progress_bar::clear() {
    if (std::exchange(is_drawn_, false)) {
        std::cerr << "\r\033[K";
    }
}

} // namespace vigil::app
