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

/// A test of one agent, with no loop round it.
struct lone_test {
    bool (*holds)(const lone_test&, block_view&, unsigned lane) = nullptr;
    /// The fact's reader, or whatever else `holds` needs.
    const void* subject = nullptr;
    bound limit;
};

class fact_reader {
public:
    virtual ~fact_reader() = default;
    /// For a fact about others, `values` holds whom each agent asks about. Returns the agents for which it
    /// threw, whose values are left as they were.
    virtual lanes read(block_view& block, lanes agents, cell* values) const = 0;

    /// Whether it has the calls below.
    bool can_compare = false;
    /// The agents whose value is below, or above, a limit.
    virtual lanes below(block_view&, lanes, const bound&) const { return 0; }
    virtual lanes above(block_view&, lanes, const bound&) const { return 0; }
    virtual lone_test test_alone(bool /*above*/, const bound&) const { return {}; }
    /// Also keeps each number. A float is only cast, since finding the double that it was written as is slow.
    virtual lanes test_keeping(block_view&, lanes, bool /*above*/, const bound&, cell*) const { return 0; }
    bool gives_floats = false;
};

template <class Host, class Function>
class fact_of final : public fact_reader {
public:
    using result = std::remove_cvref_t<std::invoke_result_t<const Function&, const Host&, entity>>;

    explicit fact_of(Function function) : function_(std::move(function)) {
        can_compare = std::is_arithmetic_v<result>;
        gives_floats = std::is_same_v<result, float>;
    }

    lanes read(block_view& block, lanes agents, cell* values) const override {
        const Host& host = *static_cast<const Host*>(block.host);
        return guarded(block, agents, [&](unsigned lane) {
            values[lane] = to_cell<result>(block, function_(host, block.entities[lane]));
        });
    }

    lanes below(block_view& block, lanes agents, const bound& limit) const override {
        return where(block, agents, [than = narrowed(limit)](number held) { return held < than; });
    }

    lanes above(block_view& block, lanes agents, const bound& limit) const override {
        return where(block, agents, [than = narrowed(limit)](number held) { return held > than; });
    }

    lone_test test_alone(bool is_above, const bound& limit) const override {
        if constexpr (std::is_arithmetic_v<result>) {
            return {is_above ? holds_alone<true> : holds_alone<false>, this, limit};
        } else {
            return {};
        }
    }

    lanes test_keeping(block_view& block, lanes agents, bool is_above, const bound& limit,
                       cell* values) const override {
        lanes found = 0;
        if constexpr (std::is_arithmetic_v<result>) {
            const Host& host = *static_cast<const Host*>(block.host);
            const entity* const entities = block.entities;
            const number sign = is_above ? 1 : -1;
            const number than = sign * narrowed(limit);
            for (const unsigned lane : each(agents)) {
                const number held = read_one(block, host, entities[lane]);
                values[lane] = number_cell(held);
                found |= only_if(sign * held > than, lane);
            }
        }
        return found;
    }

private:
    using number = std::conditional_t<std::is_same_v<result, float>, float, double>;

    static number narrowed(const bound& limit) {
        if constexpr (std::is_same_v<number, float>) {
            return limit.as_float;
        } else {
            return limit.as_double;
        }
    }

    VIGIL_INLINE number read_one(block_view& block, const Host& host, entity self) const {
        VIGIL_TRY {
            if constexpr (std::is_same_v<result, float>) {
                return function_(host, self);
            } else if constexpr (std::is_arithmetic_v<result>) {
                return to_number<result>(block, function_(host, self));
            }
        }
        VIGIL_CATCH_ALL {
            keep_exception(block);
        }
        return 0;
    }

    template <bool IsAbove>
    static bool holds_alone(const lone_test& asked, block_view& block, unsigned lane) {
        const number held =
            static_cast<const fact_of*>(asked.subject)
                ->read_one(block, *static_cast<const Host*>(block.host), block.entities[lane]);
        return IsAbove ? held > narrowed(asked.limit) : held < narrowed(asked.limit);
    }

    template <class Test>
    lanes where(block_view& block, lanes agents, Test test) const {
        if constexpr (std::is_same_v<result, bool>) {
            const lanes are_true = select(block, agents, [](bool held) { return held; });
            return (test(1) ? are_true : 0) | (test(0) ? agents & ~are_true : 0);
        } else if constexpr (std::is_same_v<result, float>) {
            return select(block, agents, test);
        } else if constexpr (std::is_arithmetic_v<result>) {
            return select(block, agents,
                          [&block, test](result held) { return test(to_number(block, held)); });
        } else {
            return 0;
        }
    }

    template <class Test>
    lanes select(block_view& block, lanes agents, Test test) const {
        const Host& host = *static_cast<const Host*>(block.host);
        const entity* const entities = block.entities;
        lanes found = 0;
        const lanes threw = guarded(block, agents, [&](unsigned lane) {
            found |= only_if(test(function_(host, entities[lane])), lane);
        });
        return threw != 0 && test(result{}) ? found | threw : found;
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
