#pragma once

#include "game/match/history/comparison.hpp"
#include "game/match/history/snapshot_store.hpp"
#include "game/match/recording/recording.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace vigil::match {

/// One match of a session, with its past: all that a restart begins afresh.
struct playthrough {
    playthrough(shared_content loaded, std::uint64_t seed, std::size_t snapshot_bytes);

    /// Plays a step and compares it with the recording; or, once they have parted, shows it as it was
    /// recorded.
    void step(const step_input& input);
    /// After each step: takes any snapshot, and forgets what is too old.
    void note_step(tick history_ticks);
    /// Call it before something is changed in the past.
    void begin_comparison();
    bool shows_recording() const { return happened && divergence && played.now() >= *divergence; }
    bool at_end_of_recording() const { return static_cast<std::size_t>(played.now()) == checks.size(); }

    match played;
    timeline inputs;
    snapshot_store snapshots;
    /// How many of the present tick's commands have taken effect.
    std::size_t applied = 0;

    std::unique_ptr<driver> bot;
    /// False while the next live step has to make a new one.
    bool bot_started = false;

    bool is_replay = false;
    /// In a replay, those of the steps that should still come out as recorded.
    std::vector<std::uint8_t> checks;
    std::optional<tick> divergence;
    std::vector<failed_expectation> failures;
    std::optional<transcript> happened;

    std::unique_ptr<comparison> compared;
};

} // namespace vigil::match
