#pragma once

#include <vigil/ai/detail/cells.hpp>
#include <vigil/ai/detail/guarded.hpp>

#include <utility>

// The host's facts are compiled into these loops, so reading one costs one indirect call for 64 agents.
namespace vigil::ai::detail {

/// A limit, and the float that sorts all floats as it does, so that a float need not be widened for a test.
struct bound {
    double as_double = 0;
    float as_float = 0;
};

/// A test of one agent. Tests are threaded: each jumps straight to the next, until it comes to `end` or past
/// it, and returns where it has got to.
struct lone_test {
    const lone_test* (*take)(const lone_test* at, const lone_test* end, block_view&, std::size_t lane,
                             const void* host, entity self) = nullptr;
    /// The fact's reader, or whatever else `take` needs.
    const void* subject = nullptr;
    bound limit;
    const lone_test* on_failure = nullptr;
    const lone_test* on_success = nullptr;
};

/// The `take` of a test that `Holds(test, block, lane, host, self)`.
template <auto Holds>
const lone_test* take_test(const lone_test* at, const lone_test* end, block_view& block, std::size_t lane,
                           const void* host, entity self) {
    if (Holds(*at, block, static_cast<unsigned>(lane), host, self)) [[unlikely]] {
        // This keeps it a branch. With a conditional move, each test would wait for the one before.
        at = static_cast<const lone_test* const volatile&>(at->on_success);
    } else {
        at = at->on_failure;
    }
    if (at < end) [[likely]] {
        return at->take(at, end, block, lane, host, self);
    }
    return at;
}

/// A test, compiled for a set of agents and for one.
struct quick_test {
    lanes (*those)(const quick_test&, block_view&, lanes agents) = nullptr;
    decltype(lone_test::take) take = nullptr;
    const void* subject = nullptr;
    bound limit;
    /// Only for a number that is a fact: as `those`, and keeps each number. A float is only cast, since
    /// finding the double that it was written as is slow.
    lanes (*keeping)(const quick_test&, block_view&, lanes agents, cell* values) = nullptr;
    bool keeps_floats = false;
};

class fact_reader {
public:
    virtual ~fact_reader() = default;
    /// For a fact about others, `values` holds whom each agent asks about. Returns the agents for which it
    /// threw, whose values are left as they were.
    virtual lanes read(block_view& block, lanes agents, cell* values) const = 0;
    /// Whether a number is above, or below, a limit; or whether a boolean is true. Other facts have no such
    /// test.
    virtual quick_test quick(bool /*is_above*/, const bound&) const { return {}; }
};

template <class Host, class Function>
class fact_of final : public fact_reader {
public:
    using result = std::remove_cvref_t<std::invoke_result_t<const Function&, const Host&, entity>>;

    explicit fact_of(Function function) : function_(std::move(function)) {}

    lanes read(block_view& block, lanes agents, cell* values) const override {
        const Host& host = *static_cast<const Host*>(block.host);
        return guarded(block, agents, [&](unsigned lane) {
            values[lane] = to_cell<result>(block, function_(host, block.entities[lane]));
        });
    }

    quick_test quick(bool is_above, const bound& limit) const override {
        if constexpr (std::is_same_v<result, bool>) {
            return {those<true>, take_test<holds<true>>, this};
        } else if constexpr (std::is_arithmetic_v<result>) {
            return {is_above ? those<true> : those<false>,
                    is_above ? take_test<holds<true>> : take_test<holds<false>>,
                    this,
                    limit,
                    is_above ? keeping<true> : keeping<false>,
                    is_float};
        } else {
            return {};
        }
    }

private:
    static constexpr bool is_float = std::is_same_v<result, float>;
    using number = std::conditional_t<is_float || std::is_same_v<result, bool>, result, double>;

    static number narrowed(const bound& limit) {
        if constexpr (std::is_same_v<number, double>) {
            return limit.as_double;
        } else if constexpr (is_float) {
            return limit.as_float;
        } else {
            return false;
        }
    }

    VIGIL_INLINE static number read_one(const void* reader, block_view& block, const void* host,
                                        entity self) {
        const Function& function = static_cast<const fact_of*>(reader)->function_;
        VIGIL_TRY {
            if constexpr (std::is_same_v<number, result>) {
                return function(*static_cast<const Host*>(host), self);
            } else {
                return to_number<result>(block, function(*static_cast<const Host*>(host), self));
            }
        }
        VIGIL_CATCH_ALL {
            keep_exception(block);
        }
        return {};
    }

    template <bool IsAbove>
    VIGIL_INLINE static bool holds(const lone_test& asked, block_view& block, unsigned, const void* host,
                                   entity self) {
        const number held = read_one(asked.subject, block, host, self);
        return IsAbove ? held > narrowed(asked.limit) : held < narrowed(asked.limit);
    }

    template <bool IsAbove, bool Keeps>
    VIGIL_INLINE static lanes select(const quick_test& asked, block_view& block, lanes agents, cell* values) {
        const void* const host = block.host;
        const entity* const entities = block.entities;
        const number than = narrowed(asked.limit);
        lanes found = 0;
        for (const unsigned lane : each(agents)) {
            const number held = read_one(asked.subject, block, host, entities[lane]);
            found |= only_if(IsAbove ? held > than : held < than, lane);
            if constexpr (Keeps) {
                values[lane] = number_cell(held);
            }
        }
        return found;
    }

    template <bool IsAbove>
    static lanes those(const quick_test& asked, block_view& block, lanes agents) {
        return select<IsAbove, false>(asked, block, agents, nullptr);
    }

    template <bool IsAbove>
    static lanes keeping(const quick_test& asked, block_view& block, lanes agents, cell* values) {
        return select<IsAbove, true>(asked, block, agents, values);
    }

    Function function_;
};

/// `function(block, host, asker, other)` gives the cell.
template <class Host, class Function>
class general_fact final : public fact_reader {
public:
    general_fact(Function function, bool is_about_others)
        : function_(std::move(function)), is_about_others_(is_about_others) {}

    lanes read(block_view& block, lanes agents, cell* values) const override {
        const Host& host = *static_cast<const Host*>(block.host);
        return guarded(block, agents, [&](unsigned lane) {
            const entity asker = block.entities[lane];
            values[lane] = function_(block, host, asker, is_about_others_ ? entity{values[lane]} : asker);
        });
    }

private:
    Function function_;
    bool is_about_others_;
};

} // namespace vigil::ai::detail
