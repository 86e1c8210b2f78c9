#include "game/match/history/playthrough.hpp"

namespace vigil::match {

playthrough::playthrough(shared_content loaded, std::uint64_t seed, std::size_t snapshot_bytes)
    : played(std::move(loaded), seed), snapshots(snapshot_bytes) {
    snapshots.offer(played);
}

void playthrough::note_step(tick history_ticks) {
    const auto steps = static_cast<std::size_t>(played.now());
    if (!divergence && steps <= checks.size()) {
        const bool ends_early = played.over() && steps < checks.size();
        if (ends_early || check_of(played.state()) != checks[steps - 1]) {
            divergence = played.now();
        }
    }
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
