#include "game/app/logging.hpp"

#include "game/match/output_file.hpp"

#include <vigil/text.hpp>

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <iostream>

namespace vigil::app {
namespace {

std::atomic<bool> log_write_failed = false;

/// A message is one line, whatever users' names it holds.
class printable_message final : public spdlog::custom_flag_formatter {
public:
    void format(const spdlog::details::log_msg& message, const std::tm&, spdlog::memory_buf_t& out) override {
        out.append(printable({message.payload.data(), message.payload.size()}));
    }
    std::unique_ptr<custom_flag_formatter> clone() const override {
        return std::make_unique<printable_message>();
    }
};

std::unique_ptr<spdlog::formatter> formatter_for(std::string pattern) {
    auto formatter = std::make_unique<spdlog::pattern_formatter>();
    formatter->add_flag<printable_message>('v').set_pattern(std::move(pattern));
    return formatter;
}

} // namespace

void start_logging(const log_options& options) {
    auto logger =
        std::make_shared<spdlog::logger>("vigil", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    logger->set_formatter(formatter_for("%^%l%$: %v"));
    logger->set_level(spdlog::level::from_str(options.level));
    logger->flush_on(spdlog::level::trace);
    spdlog::set_default_logger(logger);
    if (!options.file.empty()) {
        const std::filesystem::path extension = std::filesystem::path(options.file).extension();
        json::check_output(options.file, extension == ".log" || extension == ".txt" ? match::outputs::any_log
                                                                                    : match::outputs::log);
        logger->set_error_handler([](const std::string& cause) {
            if (!log_write_failed.exchange(true)) {
                std::cerr << "error: " << printable(cause) << '\n';
            }
        });
        auto file = std::make_shared<spdlog::sinks::basic_file_sink_mt>(options.file);
        file->set_formatter(formatter_for("%Y-%m-%d %H:%M:%S.%e %l: %v"));
        logger->sinks().push_back(std::move(file));
    }
}

bool log_file_failed() {
    return log_write_failed;
}

} // namespace vigil::app
