#pragma once

#include "game/testing/scenario/run.hpp"

namespace vigil::testing {

struct explanations {
    /// By rule: where its actors were, what they had decided, and why its node ran or did not.
    std::map<std::size_t, std::vector<std::string>> lines;
    /// Why the recording could not be written; empty if it was.
    std::string recording_error;
};

/// Plays a run once more, for all its violations at once. Unless `recording` is empty, that file gets the
/// whole run and what failed in it.
explanations explain_run(const scenario& tested, std::uint64_t seed, const violations& found,
                         const std::filesystem::path& recording);

/// The first NPC whom it concerns, or nobody.
world::actor_id npc_of(const violation& found);

} // namespace vigil::testing
