#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace vigil::ai::detail {

/// Values for some of a planner's keys, one bit a key.
struct key_values {
    std::uint64_t keys = 0;
    std::uint64_t values = 0;

    bool hold_in(std::uint64_t state) const { return (state & keys) == values; }
    std::uint64_t applied_to(std::uint64_t state) const { return (state & ~keys) | values; }
};

struct plan_step {
    key_values needs;
    key_values effects;
};

inline constexpr std::size_t max_plan_steps = 64;

struct plan {
    std::array<std::uint8_t, max_plan_steps> steps{};
    std::uint8_t length = 0;
};

/// The cheapest order of steps that reaches a goal, each used at most once; of equals, the first in file
/// order. It keeps its memory from one search to the next.
struct plan_search {
    enum class verdict { found, impossible, too_large };
    /// A search that has made this many partial plans gives up.
    static constexpr std::size_t budget = 200'000;

    plan_search();
    /// `usable` has a bit for each step.
    verdict find(std::span<const plan_step> steps, std::span<const double> costs, std::uint64_t usable,
                 std::uint64_t start, key_values goal);

    plan found;

private:
    struct partial {
        std::uint64_t state = 0;
        std::uint64_t used = 0;
        std::uint64_t cost = 0;
        /// The least that a whole plan which starts so can cost.
        std::uint64_t bound = 0;
        /// The next settled one in its bucket, counted from 1.
        std::uint32_t next = 0;
        plan path;
    };

    /// What all the steps that give one key one value have in common.
    struct way {
        /// The least of their prices, each shared among the wanted values that its step gives.
        std::uint64_t price = 0;
        key_values needs;
    };

    /// A search that found nothing. A planner is often asked the same on every tick.
    struct dead_end {
        std::uint64_t question = 0;
        /// Only whether there are too many plans depends on the costs.
        std::uint64_t prices = 0;
        verdict result = verdict::found;
    };

    verdict find_afresh(std::span<const plan_step> steps, std::span<const double> costs, std::uint64_t usable,
                        std::uint64_t start, key_values goal);
    void note_ways(const plan_step& step, std::uint64_t price, std::uint64_t wanted_keys);
    std::optional<std::uint64_t> estimate(std::uint64_t state, key_values goal) const;
    std::uint32_t& bucket(std::uint64_t state);
    bool is_dominated(const partial& rival);
    verdict search(std::span<const plan_step> steps, std::uint64_t usable, key_values goal);

    std::array<std::uint64_t, max_plan_steps> prices_{};
    /// By value and then by key, and the keys for which there is one.
    std::array<std::array<way, max_plan_steps>, 2> ways_{};
    std::array<std::uint64_t, 2> has_way_{};
    std::vector<partial> partials_;
    std::vector<std::uint32_t> open_;
    std::vector<std::uint32_t> buckets_;
    std::array<dead_end, 256> dead_ends_{};
};

} // namespace vigil::ai::detail
