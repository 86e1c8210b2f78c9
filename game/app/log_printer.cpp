#include "game/app/log_printer.hpp"

#include "game/match/event_log.hpp"
#include "game/npc/system.hpp"
#include "game/platform/system.hpp"

#include <vigil/json/write.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <cstdio>
#include <iostream>

namespace vigil::app {

void log_printer::print(const match::match& played, const match::transcript* recorded) {
    lines_.clear();
    match::append_log(lines_, played, sample_seconds_, recorded);
    write(lines_);
    // A quiet match would otherwise keep its reader waiting for a buffer to fill.
    if (!reader_gone_ && (played.at_snapshot_tick() || std::ferror(stdout) != 0)) {
        reader_gone_ = !platform::flush_output();
    }
    if (recorded == nullptr && spdlog::should_log(spdlog::level::debug)) {
        log_decisions(played);
    }
}

void log_printer::print_end(const match::match& played, const match::transcript* recorded) {
    write(json::to_compact(match::end_line(played, recorded)) + '\n');
    reader_gone_ = !platform::flush_output();
}

void log_printer::write(const std::string& text) const {
    if (!reader_gone_) {
        std::cout << text;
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
