#pragma once

#include "game/testing/sweep/statistics.hpp"
#include "game/testing/sweep/variation.hpp"

#include <array>
#include <functional>
#include <map>

// Plays a level's settings on the same seeds, and measures how the player fares.
namespace vigil::testing {

struct measure {
    /// As CSV and JSON have it.
    std::string_view name;
    std::string_view title;
};

/// The first is a share of the matches, and the rest are means.
inline constexpr std::array<measure, 4> measures{{{"win_rate", "wins"},
                                                  {"spotted", "times spotted"},
                                                  {"damage", "damage taken"},
                                                  {"duration", "seconds"}}};

/// Where things happened, and what the NPCs were doing, over all of a setting's matches.
struct sweep_detail {
    /// By the map's tile.
    std::map<std::size_t, std::uint64_t> seen;
    std::map<std::size_t, std::uint64_t> deaths;
    /// How many looks found a living NPC in each branch: by its type, and then by its outermost named nodes.
    std::map<std::string, std::map<std::string, std::uint64_t>> branches;

    void add(const sweep_detail& more);
};

struct sweep_row {
    json::object values;
    std::size_t seeds = 0;
    /// By `world::outcome`.
    std::array<std::size_t, 3> outcomes{};
    /// By `measures`.
    std::array<estimate, measures.size()> estimates;
    /// From the first row, which has none.
    std::vector<difference> differences;
    sweep_detail detail;
};

struct sweep_options {
    std::uint64_t first_seed = 1;
    std::size_t seeds = 100;
    world::tick ticks = 60 * world::ticks_per_second;
    /// 0 for one on each core. It makes no difference to the result.
    unsigned threads = 0;
    bool wants_detail = false;
    /// Told of each finished match, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
};

/// A row for each setting.
std::vector<sweep_row> sweep(std::span<const setting> settings, const sweep_options& options);

} // namespace vigil::testing
