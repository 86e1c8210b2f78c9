#include "game/app/logging.hpp"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

namespace vigil::app {

void start_logging(const log_options& options) {
    auto logger =
        std::make_shared<spdlog::logger>("vigil", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    logger->set_pattern("%^%l%$: %v");
    logger->set_level(spdlog::level::from_str(options.level));
    logger->flush_on(spdlog::level::info);
    spdlog::set_default_logger(logger);
    if (!options.file.empty()) {
        auto file = std::make_shared<spdlog::sinks::basic_file_sink_mt>(options.file);
        file->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
        logger->sinks().push_back(std::move(file));
    }
}

} // namespace vigil::app
