#pragma once

#include "game/match/content.hpp"

#include <vigil/json/value.hpp>

#include <optional>

namespace vigil::testing {

struct derivation {
    /// Paths are written from this folder. With none they are absolute.
    std::optional<std::filesystem::path> folder;
    /// The content came from a recording, whose paths mean nothing on this machine.
    bool is_recorded = false;
};

/// The start of a new scenario that plays this very content: its `level`, `seed`, and whatever else that
/// takes. A file that is not the same on disk goes into the scenario.
json::value scenario_playing(const match::content& loaded, std::uint64_t seed, const derivation& how);

} // namespace vigil::testing
