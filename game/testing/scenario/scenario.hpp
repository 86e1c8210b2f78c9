#pragma once

#include "game/match/content.hpp"
#include "game/testing/scenario/expectation.hpp"
#include "game/testing/scenario/shapes.hpp"

#include <bitset>

namespace vigil::testing {

/// A level to play with no display, and what should happen in it.
struct scenario {
    match::shared_content content;
    world::tick ticks = 0;
    /// The tree that plays the player, if one does.
    std::optional<ai::tree> bot;
    std::uint64_t first_seed = 1;
    std::size_t seeds = 1;
    /// By `standing_check`.
    std::bitset<standing_check_names.size()> ignored;
    std::vector<expectation> expectations;

    /// Its rules are its expectations in order, and then the standing checks.
    std::size_t rule_count() const { return expectations.size() + standing_check_names.size(); }
    std::size_t rule_of(standing_check check) const {
        return expectations.size() + static_cast<std::size_t>(check);
    }
    /// Null for a standing check.
    const expectation* expectation_of(std::size_t rule) const {
        return rule < expectations.size() ? &expectations[rule] : nullptr;
    }
    standing_check check_of(std::size_t rule) const {
        return static_cast<standing_check>(rule - expectations.size());
    }
};

/// Reports every problem, and gives nothing if any is an error.
std::optional<scenario> load_scenario(const std::filesystem::path& file, json::file_source& files,
                                      json::diagnostics& problems);

} // namespace vigil::testing
