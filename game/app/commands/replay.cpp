#include "game/app/commands/replay.hpp"

#include "game/app/log_printer.hpp"
#include "game/match/session.hpp"
#include "game/platform/interruption.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace vigil::app {
namespace {

/// Returns whether it went as recorded.
bool print_match(match::recorded_match recorded, log_printer& printer) {
    match::session replay(std::move(recorded), {.watch_files = false, .snapshot_bytes = 0});
    printer.print(replay.current());
    while (replay.replaying() && !replay.current().over() && !platform::interrupted() &&
           !printer.reader_gone()) {
        replay.step();
        printer.print(replay.current(), replay.as_recorded());
    }
    // This matches in any commands that came after the last step.
    replay.seek(replay.now());
    printer.print_end(replay.current(), replay.as_recorded());
    if (const auto tick = replay.divergence()) {
        spdlog::error(
            "the replay diverges from the recording at tick {} ({:.2f} s); it was made by a build that "
            "behaves differently{}",
            *tick, world::to_seconds(*tick),
            replay.as_recorded() != nullptr
                ? ". The log is of the match as recorded; --play-again gives this build's"
                : "");
    }
    return !replay.divergence();
}

} // namespace

exit_status run_replay(const replay_options& options) {
    auto [matches, cut_short] = match::read_recording(options.file);
    if (cut_short) {
        spdlog::warn("{}: the recording was cut short, at {:.2f} s", options.file,
                     world::to_seconds(matches.back().played.end()));
    }
    if (options.match > matches.size()) {
        throw json::file_error(options.file,
                               fmt::format("has no match {}; it holds {}", options.match, matches.size()));
    }
    if (options.match > 0) {
        matches = {matches[options.match - 1]};
    }

    for (match::recorded_match& each : matches) {
        if (options.play_again) {
            each.happened.reset();
        }
    }

    if (!options.headless) {
        const auto longest =
            std::max_element(matches.begin(), matches.end(),
                             [](const auto& a, const auto& b) { return a.played.end() < b.played.end(); });
        if (matches.size() > 1) {
            spdlog::info("showing match {} of {}, the longest; --match chooses another",
                         longest - matches.begin() + 1, matches.size());
        }
        return open_replay(std::move(*longest), options.window);
    }

    platform::catch_interruptions();
    log_printer printer(options.sample);
    bool faithful = true;
    for (match::recorded_match& each : matches) {
        faithful = print_match(std::move(each), printer) && faithful;
        platform::end_if_interrupted();
    }
    return faithful ? exit_status::fine : exit_status::failed;
}

} // namespace vigil::app
