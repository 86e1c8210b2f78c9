#pragma once

#include <vigil/ai/context.hpp>

#include <cstring>
#include <memory>
#include <new>
#include <utility>

// The host's code is compiled into these loops, so a node costs one indirect call for up to 64 agents.
namespace vigil::ai::detail {

/// One use in a tree of a type that the host declared. `states` has a state for each lane.
class behaviour {
public:
    virtual ~behaviour() = default;
    virtual void declare(parameters& list) = 0;
    /// Returns the agents whose hook threw.
    virtual lanes enter(block_view& block, lanes agents, std::byte* states) const = 0;
    virtual void abort(block_view& block, lanes agents, std::byte* states) const = 0;
    /// For leaves.
    virtual outcome tick(block_view& block, lanes agents, std::byte* states) const = 0;
    /// For decorators and composites.
    virtual step next(block_view& block, unsigned lane, std::byte* states, const turn& last) const = 0;
};

/// A limit, and the float that sorts all floats as it does, so that a float need not be widened for a test.
struct bound {
    double as_double = 0;
    float as_float = 0;
};

class fact_reader {
public:
    virtual ~fact_reader() = default;
    virtual void read(block_view& block, lanes agents, cell* values) const = 0;
    /// The agents whose value is below, or above, a limit. For numbers and booleans.
    virtual lanes below(block_view& block, lanes agents, const bound& limit) const = 0;
    virtual lanes above(block_view& block, lanes agents, const bound& limit) const = 0;
};

/// Runs `work` for each lane, and returns the lanes for which it threw.
template <class Work>
[[gnu::always_inline]] inline lanes guarded(block_view& block, lanes agents, Work work) {
    lanes threw = 0;
    for (const unsigned lane : each(agents)) {
        try {
            work(lane);
        } catch (...) {
            keep_exception(block);
            threw |= only(lane);
        }
    }
    return threw;
}

struct no_state {};

template <class Node>
struct state_for {
    using type = no_state;
};

template <class Node>
    requires requires { typename Node::state; }
struct state_for<Node> {
    using type = typename Node::state;
};

/// One byte for each byte of a state: all ones where it holds data, and 0 where it is padding.
template <class State>
std::vector<std::byte> data_bits() {
    if constexpr (std::is_empty_v<State>) {
        return {};
    } else {
        alignas(State) std::byte bytes[sizeof(State)];
        std::memset(bytes, 0xFF, sizeof bytes);
#if __has_builtin(__builtin_clear_padding)
        __builtin_clear_padding(reinterpret_cast<State*>(bytes));
#endif
        return {bytes, bytes + sizeof bytes};
    }
}

/// Gives a lambda the shape of a leaf struct.
template <class Function>
struct function_leaf {
    Function tick;
};

template <class Host, class Node>
class behaviour_of final : public behaviour {
public:
    using state = typename state_for<Node>::type;
    static_assert(std::is_trivially_copyable_v<state> && alignof(state) <= 8,
                  "a node's state is copied and saved as bytes, so it must be plain data");

    explicit behaviour_of(Node node) : node_(std::move(node)) {}

    void declare(parameters& list) override {
        if constexpr (requires { node_.declare(list); }) {
            node_.declare(list);
        }
    }

    lanes enter(block_view& block, lanes agents, std::byte* states) const override {
        return guarded(block, agents, [&](unsigned lane) {
            if constexpr (!std::is_empty_v<state>) {
                std::memset(states + lane * sizeof(state), 0, sizeof(state));
                new (states + lane * sizeof(state)) state{};
            }
            if constexpr (requires { &Node::enter; }) {
                call(host_of(block), block, lane, states, [&](auto&... given) { node_.enter(given...); });
            }
        });
    }

    void abort(block_view& block, lanes agents, std::byte* states) const override {
        if constexpr (requires { &Node::abort; }) {
            guarded(block, agents, [&](unsigned lane) {
                call(host_of(block), block, lane, states, [&](auto&... given) { node_.abort(given...); });
            });
        }
    }

    outcome tick(block_view& block, lanes agents, std::byte* states) const override {
        outcome results;
        if constexpr (is_leaf) {
            Host& host = host_of(block);
            // Successes are worked out afterwards, which costs nothing in the many leaves that never fail.
            lanes failures = 0;
            const lanes threw = guarded(block, agents, [&](unsigned lane) {
                const status result = call(host, block, lane, states, [&](auto&... given) {
                    return status_from([&] { return node_.tick(given...); });
                });
                failures |= only_if(result == status::failure, lane);
                results.running |= only_if(result == status::running, lane);
            });
            results.success = agents & ~(failures | threw | results.running);
            if (threw != 0) {
                blame_exception(block, threw);
            }
        }
        return results;
    }

    step next(block_view& block, unsigned lane, std::byte* states, const turn& last) const override {
        step chosen;
        if constexpr (!is_leaf) {
            guarded(block, only(lane), [&](unsigned) {
                chosen = call(host_of(block), block, lane, states,
                              [&](auto&... given) { return choose(last, given...); });
            });
        }
        return chosen;
    }

private:
    static constexpr bool is_composite = requires { &Node::next; };
    static constexpr bool has_before = requires { &Node::before; };
    static constexpr bool has_after = requires { &Node::after; };
    static constexpr bool is_leaf = !is_composite && !has_before && !has_after;

    static Host& host_of(block_view& block) { return *static_cast<Host*>(block.host); }

    template <class Hook>
    [[gnu::always_inline]] static auto call(Host& host, block_view& block, unsigned lane, std::byte* states,
                                            Hook hook) {
        context<Host> agent(host, block, lane);
        if constexpr (std::is_same_v<state, no_state>) {
            return hook(agent);
        } else if constexpr (std::is_empty_v<state>) {
            state nothing;
            return hook(agent, nothing);
        } else {
            return hook(agent, reinterpret_cast<state*>(states)[lane]);
        }
    }

    template <class Tick>
    [[gnu::always_inline]] static status status_from(Tick tick) {
        if constexpr (std::is_void_v<decltype(tick())>) {
            tick();
            return status::success;
        } else if constexpr (std::is_same_v<decltype(tick()), bool>) {
            return tick() ? status::success : status::failure;
        } else {
            return tick();
        }
    }

    template <class... Given>
    step choose(const turn& last, Given&... given) const {
        if constexpr (is_composite) {
            return node_.next(given..., last);
        } else if (last.child) {
            if constexpr (has_after) {
                return step::end(node_.after(given..., last.result));
            } else {
                return step::end(last.result);
            }
        } else {
            if constexpr (has_before) {
                if (const std::optional<status> instead = node_.before(given...)) {
                    return step::end(*instead);
                }
            }
            return step::tick(0);
        }
    }

    Node node_;
};

template <class Host, class Function>
class fact_of final : public fact_reader {
public:
    using result = std::remove_cvref_t<std::invoke_result_t<const Function&, const Host&, entity>>;

    explicit fact_of(Function function) : function_(std::move(function)) {}

    void read(block_view& block, lanes agents, cell* values) const override {
        const Host& host = *static_cast<const Host*>(block.host);
        const lanes threw = guarded(block, agents, [&](unsigned lane) {
            values[lane] = to_cell(block, function_(host, block.entities[lane]));
        });
        for (const unsigned lane : each(threw)) {
            values[lane] = type_for<result>() >= value_type::point ? unset_cell : 0;
        }
    }

    lanes below(block_view& block, lanes agents, const bound& limit) const override {
        return where(block, agents, [than = limit.*width](number held) { return held < than; });
    }

    lanes above(block_view& block, lanes agents, const bound& limit) const override {
        return where(block, agents, [than = limit.*width](number held) { return held > than; });
    }

private:
    using number = std::conditional_t<std::is_same_v<result, float>, float, double>;
    static constexpr auto width = std::get<number bound::*>(std::pair(&bound::as_float, &bound::as_double));

    template <class Test>
    lanes where(block_view& block, lanes agents, Test test) const {
        if constexpr (std::is_same_v<result, bool>) {
            const lanes are_true = select(block, agents, [](bool held) { return held; });
            return (test(1) ? are_true : 0) | (test(0) ? agents & ~are_true : 0);
        } else if constexpr (std::is_arithmetic_v<result>) {
            return select(block, agents, [test](result held) { return test(static_cast<number>(held)); });
        }
        return 0;
    }

    template <class Test>
    lanes select(block_view& block, lanes agents, Test test) const {
        const Host& host = *static_cast<const Host*>(block.host);
        const entity* const entities = block.entities;
        const auto passes = [&](unsigned lane) {
            try {
                return test(function_(host, entities[lane]));
            } catch (...) {
                keep_exception(block);
                return test(result{});
            }
        };
        lanes found = 0;
        for (const unsigned lane : each(agents)) {
            found |= only_if(passes(lane), lane);
        }
        return found;
    }

    Function function_;
};

} // namespace vigil::ai::detail
