#include "game/match/history/playthrough.hpp"

namespace vigil::match {

playthrough::playthrough(shared_content loaded, std::uint64_t seed, std::size_t snapshot_bytes)
    : played(std::move(loaded), seed), snapshots(snapshot_bytes) {
    snapshots.offer(played);
}

void playthrough::step(const step_input& input) {
    if (shows_recording()) {
        return happened->show(played, played.now() + 1);
    }
    played.step(input);
    const auto steps = static_cast<std::size_t>(played.now());
    if (!divergence && steps <= checks.size()) {
        const bool ends_early = played.over() && steps < checks.size();
        if (ends_early || check_of(played.state()) != checks[steps - 1] ||
            (happened && !happened->has_events_of(played.state()))) {
            divergence = played.now();
        }
    }
    if (shows_recording()) {
        happened->show(played, played.now());
    }
}

void playthrough::begin_comparison() {
    // Several changes in a row are all compared with how it went before the first.
    auto before = compared && played.now() <= compared->from() ? compared->inputs_before()
                                                               : std::make_shared<const timeline>(inputs);
    compared = std::make_unique<comparison>(played, snapshots.leading_to(played.now()).saved,
                                            std::move(before), inputs);
}

void playthrough::note_step(tick history_ticks) {
    if (played.over() && played.now() < inputs.end()) {
        inputs.cut(played.now(), 0);
    }
    snapshots.offer(played);
    if (played.at_snapshot_tick() && !is_replay) {
        snapshots.keep_last(history_ticks, played.now());
        inputs.forget_before(snapshots.first_tick());
    }
}

} // namespace vigil::match
