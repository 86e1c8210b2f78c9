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

class fact_reader;

/// `fact_reader::below` or `above` for one agent, with no loop round it.
struct lone_test {
    bool (*holds)(const lone_test&, const void* host, entity self, block_view&) = nullptr;
    const fact_reader* fact = nullptr;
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
};

template <class Host, class Function>
class fact_of final : public fact_reader {
public:
    using result = std::remove_cvref_t<std::invoke_result_t<const Function&, const Host&, entity>>;

    explicit fact_of(Function function) : function_(std::move(function)) {
        can_compare = std::is_arithmetic_v<result>;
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

private:
    using number = std::conditional_t<std::is_same_v<result, float>, float, double>;

    static number narrowed(const bound& limit) {
        if constexpr (std::is_same_v<number, float>) {
            return limit.as_float;
        } else {
            return limit.as_double;
        }
    }

    template <bool IsAbove>
    static bool holds_alone(const lone_test& asked, const void* host, entity self, block_view& block) {
        result held{};
        VIGIL_TRY {
            held = static_cast<const fact_of*>(asked.fact)->function_(*static_cast<const Host*>(host), self);
        }
        VIGIL_CATCH_ALL {
            keep_exception(block);
        }
        const auto compare = [&](number read) {
            return IsAbove ? read > narrowed(asked.limit) : read < narrowed(asked.limit);
        };
        if constexpr (std::is_same_v<result, float>) {
            return compare(held);
        } else {
            return compare(to_number(block, held));
        }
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
