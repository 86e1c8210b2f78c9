#pragma once

#include "tests/bench/benchmark.hpp"

#include <vigil/ai/population.hpp>
#include <vigil/json/value.hpp>

#include <array>
#include <stdexcept>

namespace vigil::bench {

struct tree_effort {
    std::size_t rounds;
    std::size_t agent_ticks;

    std::size_t ticks_for(std::size_t agents) const { return std::max<std::size_t>(agent_ticks / agents, 4); }
};

/// Times each variant's `step(tick)` in turn, round after round, and gives the medians in ns per agent-tick.
template <class... Steps>
std::array<double, sizeof...(Steps)> time_in_turn(std::size_t rounds, std::size_t ticks, std::size_t agents,
                                                  Steps... steps) {
    std::array<std::vector<double>, sizeof...(Steps)> samples;
    for (std::size_t round = 0; round < rounds; ++round) {
        std::size_t variant = 0;
        const auto sample = [&](auto& step) {
            samples[variant++].push_back(seconds_of([&] {
                for (std::size_t tick = round * ticks; tick < (round + 1) * ticks; ++tick) {
                    step(tick);
                }
            }));
        };
        (sample(steps), ...);
    }
    std::array<double, sizeof...(Steps)> medians{};
    for (std::size_t variant = 0; variant < samples.size(); ++variant) {
        medians[variant] = median(samples[variant]) * 1e9 / static_cast<double>(ticks * agents);
    }
    return medians;
}

inline ai::population populate(const ai::tree& behaviour, std::size_t agents) {
    ai::population made(behaviour);
    for (std::uint32_t id = 0; id < agents; ++id) {
        made.add({id});
    }
    return made;
}

inline void require_same(std::uint64_t first, std::uint64_t second) {
    if (first != second) {
        throw std::runtime_error("the variants' checksums disagree");
    }
}

inline double per_agent(const ai::population& agents) {
    return static_cast<double>(agents.bytes()) / static_cast<double>(agents.size());
}

/// These give rows of the results; see tree_uses.cpp.
json::value time_ways_of_ticking(std::size_t agents, tree_effort effort);
json::value time_small_trees(tree_effort effort);
json::value time_shipped_guard(int copies_across, tree_effort effort);

} // namespace vigil::bench
