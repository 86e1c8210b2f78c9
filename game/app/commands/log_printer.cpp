#include "game/app/commands/log_printer.hpp"

#include "game/match/event_log.hpp"
#include "game/npc/system.hpp"

#include <vigil/json/write.hpp>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace vigil::app {

void log_printer::check_written(bool written) {
    if (written) {
        return;
    }
    if (errno != EPIPE) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    reader_gone_ = true;
    std::clearerr(stdout);
}

void log_printer::print(const match::match& played) {
    lines_.clear();
    match::append_log(lines_, played, sample_seconds_);
    if (!reader_gone_ && !lines_.empty()) {
        check_written(std::fputs(lines_.c_str(), stdout) >= 0);
    }
    // A quiet match would otherwise keep its reader waiting for a buffer to fill.
    if (played.at_snapshot_tick()) {
        check_written(std::fflush(stdout) == 0);
    }
    if (spdlog::should_log(spdlog::level::debug)) {
        log_decisions(played);
    }
}

void log_printer::print_end(const match::match& played) {
    if (!reader_gone_) {
        check_written(std::puts(json::to_compact(match::end_line(played)).c_str()) >= 0 &&
                      std::fflush(stdout) == 0);
    }
}

void log_printer::log_decisions(const match::match& played) {
    const world::state& current = played.state();
    decisions_.resize(current.actors.size());
    for (std::size_t index = 1; index < decisions_.size(); ++index) {
        std::string decision =
            fmt::to_string(fmt::join(played.npcs().active_nodes(world::actor_at(index)), " > "));
        if (!decision.empty() && decision != decisions_[index]) {
            spdlog::debug("{:.2f} s: {}: {}", played.seconds(), current.names[index], decision);
            decisions_[index] = std::move(decision);
        }
    }
    for (const world::event& each : played.events()) {
        if (each.kind == world::event_kind::log && each.who != world::actor_id::nobody) {
            spdlog::debug("{:.2f} s: {} logs: {}", played.seconds(), current.name_of(each.who), each.text);
        }
    }
}

} // namespace vigil::app
