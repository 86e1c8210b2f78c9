#pragma once

#include "game/testing/hunt/scripted_run.hpp"

#include <vigil/ai/coverage.hpp>

// Plays the player, in search of a way to break a scenario's rules. docs/hunt.md gives the method.
namespace vigil::testing {

struct hunt_summary {
    /// The ticks that it searched. Shrinking takes more.
    std::uint64_t steps = 0;
    std::size_t situations = 0;
    /// The tiles that the player stood on, of those that can be walked to.
    std::size_t tiles_reached = 0;
    std::size_t tiles = 0;
    /// Shrunk, in the order in which they were found.
    std::vector<find> finds;
    /// Each node that was entered counts once.
    ai::coverage covered;
};

struct hunt_options {
    std::uint64_t steps = 1'000'000;
    /// Of the search. The match has the scenario's.
    std::uint64_t seed = 1;
    /// 0 for one on each core. It makes no difference to what is found.
    unsigned threads = 0;
    move_set moves = move_set().set();
    /// Plays random scripts from the start, and learns nothing from them.
    bool is_random = false;
    std::size_t most_finds = SIZE_MAX;

    /// These are called on the caller's thread, and may be empty.
    std::function<void(const find&)> found;
    std::function<void(const hunt_summary&)> progress;
    std::function<bool()> should_stop;
};

/// It stops early when it has broken every expectation that the scenario has.
hunt_summary hunt(const scenario& hunted, const hunt_options& options);

} // namespace vigil::testing
