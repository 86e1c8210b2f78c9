#include "game/app/logging.hpp"

#include "game/match/output_file.hpp"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <iostream>

namespace vigil::app {
namespace {

std::atomic<bool> log_write_failed = false;

} // namespace

void start_logging(const log_options& options) {
    auto logger =
        std::make_shared<spdlog::logger>("vigil", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    logger->set_pattern("%^%l%$: %v");
    logger->set_level(spdlog::level::from_str(options.level));
    logger->flush_on(spdlog::level::debug);
    spdlog::set_default_logger(logger);
    if (!options.file.empty()) {
        const std::filesystem::path extension = std::filesystem::path(options.file).extension();
        json::check_output(options.file, extension == ".log" || extension == ".txt" ? match::outputs::any_log
                                                                                    : match::outputs::log);
        logger->set_error_handler([](const std::string& cause) {
            if (!log_write_failed.exchange(true)) {
                std::cerr << "error: " << cause << '\n';
            }
        });
        auto file = std::make_shared<spdlog::sinks::basic_file_sink_mt>(options.file);
        file->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
        logger->sinks().push_back(std::move(file));
    }
}

bool log_file_failed() {
    return log_write_failed;
}

} // namespace vigil::app
