#pragma once

#include <vigil/ai/detail/guarded.hpp>
#include <vigil/ai/detail/hooks.hpp>
#include <vigil/ai/detail/state_layout.hpp>

#include <cstring>
#include <new>

// The host's code is compiled into these loops, so a node costs one indirect call for up to 64 agents.
namespace vigil::ai::detail {

/// What one node keeps for one block outside its bytes. It is never saved, hashed or copied.
struct live_states {
    virtual ~live_states() = default;

    const type_tag* made_for = nullptr;
    /// The agents that this very population entered. Any other that is running came from a save or a copy.
    lanes entered = 0;
};

/// Where one node's data is, for the agents of one block.
struct node_data {
    std::byte* states = nullptr;
    std::byte* memories = nullptr;
    live_states* live = nullptr;
};

/// One use in a tree of a type that the host declared.
class behaviour {
public:
    virtual ~behaviour() = default;
    virtual void declare(parameters& list) = 0;
    /// The caller owns them.
    virtual live_states* make_live_states() const = 0;
    virtual void make_memories(lanes agents, const node_data& data) const = 0;
    /// These return the agents whose hook threw, for which the node has then ended.
    virtual lanes enter(block_view& block, lanes agents, const node_data& data) const = 0;
    virtual lanes restore(block_view& block, lanes agents, const node_data& data) const = 0;
    /// For leaves. It ends those that finish.
    virtual outcome tick(block_view& block, lanes agents, const node_data& data) const = 0;
    /// For decorators and composites. Returns false if the hook threw.
    virtual bool next(block_view& block, unsigned lane, const node_data& data, const turn& last,
                      step& chosen) const = 0;
    virtual void end(block_view& block, lanes agents, const node_data& data, exit_reason why) const = 0;

    /// Whether `enter` does anything, and whether a running node can go on without it after a restore.
    bool has_entry = true;
    bool can_be_restored = true;
    /// `tick` for one agent. It is set for a leaf that has only plain state, and nothing to do when it
    /// finishes.
    status (*tick_alone)(const behaviour&, block_view&, unsigned lane, std::byte* states) = nullptr;
};

/// Gives a lambda the shape of a leaf struct.
template <class Function>
struct function_leaf {
    Function tick;
};

template <class Host, class Node, node_kind Kind>
class behaviour_of final : public behaviour {
    using hooks = hooks_of<Host, Node, Kind>;
    using state = typename hooks::state;

public:
    /// What of it is in an agent's bytes.
    using plain_state = std::conditional_t<hooks::has_plain_state, state, undeclared>;
    using memory = typename hooks::memory;
    static constexpr bool is_live = !hooks::has_plain_state || hooks::template has<restored_hook>;
    static constexpr std::uint64_t owned_version = hooks::has_plain_state ? 0 : version_of<state, Node>();

    explicit behaviour_of(Node node) : node_(std::move(node)) {
        has_entry = is_live || !std::is_empty_v<state> || hooks::template has<enter_hook>;
        can_be_restored = hooks::has_plain_state || hooks::template has<restored_hook>;
        if constexpr (hooks::is_leaf && hooks::template has<tick_hook> && !is_live && !hooks::has_exit &&
                      std::is_empty_v<memory>) {
            if (Kind == node_kind::action ||
                !std::is_same_v<typename hooks::template result<tick_hook>, status>) {
                tick_alone = tick_one;
            }
        }
    }

    void declare(parameters& list) override {
        if constexpr (hooks::has_declare) {
            node_.declare(list);
        }
    }

    live_states* make_live_states() const override {
        live_states* made = nullptr;
        if constexpr (is_live) {
            made = new std::conditional_t<hooks::has_plain_state, live_states, owned_states>();
            made->made_for = &tag_of<Node>;
        }
        return made;
    }

    void make_memories(lanes agents, const node_data& data) const override {
        for (const unsigned lane : each(agents)) {
            make_plain<memory>(data.memories, lane);
        }
    }

    lanes enter(block_view& block, lanes agents, const node_data& data) const override {
        const lanes threw = guarded(block, agents, [&](unsigned lane) {
            make_plain<plain_state>(data.states, lane);
            bring_to_life(data, lane);
            call<enter_hook>(host_of(block), block, lane, data);
        });
        release(threw, data);
        return threw;
    }

    lanes restore(block_view& block, lanes agents, const node_data& data) const override {
        lanes threw = 0;
        if constexpr (is_live) {
            threw = guarded(block, agents, [&](unsigned lane) {
                bring_to_life(data, lane);
                call<restored_hook>(host_of(block), block, lane, data);
            });
            end(block, threw & data.live->entered, data, exit_reason::threw);
        }
        return threw;
    }

    outcome tick(block_view& block, lanes agents, const node_data& data) const override {
        outcome results;
        if constexpr (hooks::is_leaf && hooks::template has<tick_hook>) {
            Host& host = host_of(block);
            const node_data at = data;
            // Successes are worked out afterwards, which costs nothing in the many leaves that never fail.
            lanes failures = 0;
            const lanes threw = guarded(block, agents, [&](unsigned lane) {
                const status result = status_from([&] { return call<tick_hook>(host, block, lane, at); });
                failures |= only_if(result == status::failure, lane);
                results.running |= only_if(result == status::running, lane);
            });
            results.success = agents & ~(failures | threw | results.running);
            if (Kind == node_kind::condition && results.running != 0) [[unlikely]] {
                failures |= results.running;
            }
            if constexpr (is_live || hooks::has_exit) {
                end(block, results.success, data, exit_reason::success);
                end(block, failures, data, exit_reason::failure);
            }
            if (threw != 0) [[unlikely]] {
                end(block, threw, data, exit_reason::threw);
                blame_exception(block, threw);
            }
        }
        return results;
    }

    bool next(block_view& block, unsigned lane, const node_data& data, const turn& last,
              step& chosen) const override {
        lanes threw = 0;
        if constexpr (!hooks::is_leaf) {
            threw = guarded(block, only(lane), [&](unsigned) { chosen = choose(block, lane, data, last); });
        }
        return threw == 0;
    }

    void end(block_view& block, lanes agents, const node_data& data, exit_reason why) const override {
        if constexpr (hooks::template has<abort_hook>) {
            guarded(block, why >= exit_reason::aborted ? agents : 0,
                    [&](unsigned lane) { call<abort_hook>(host_of(block), block, lane, data); });
        }
        if constexpr (hooks::has_exit) {
            guarded(block, agents,
                    [&](unsigned lane) { call<exit_hook>(host_of(block), block, lane, data, why); });
        }
        release(agents, data);
    }

private:
    struct owned_states : live_states {
        std::optional<state> of[block_size];
    };

    static status tick_one(const behaviour& code, block_view& block, unsigned lane, std::byte* states) {
        const auto& self = static_cast<const behaviour_of&>(code);
        VIGIL_TRY {
            return status_from(
                [&] { return self.template call<tick_hook>(host_of(block), block, lane, {states}); });
        }
        VIGIL_CATCH_ALL {
            keep_exception(block);
        }
        self.end(block, only(lane), {states}, exit_reason::threw);
        return status::failure;
    }

    static Host& host_of(block_view& block) { return *static_cast<Host*>(block.host); }

    static std::optional<state>& owned(const node_data& data, unsigned lane) {
        return static_cast<owned_states*>(data.live)->of[lane];
    }

    template <class Plain>
    static void make_plain(std::byte* column, unsigned lane) {
        if constexpr (!std::is_empty_v<Plain>) {
            std::memset(column + lane * sizeof(Plain), 0, sizeof(Plain));
            new (column + lane * sizeof(Plain)) Plain{};
        }
    }

    /// A struct with no fields has no column.
    template <class Plain>
    static decltype(auto) plain_at(std::byte* column, unsigned lane) {
        if constexpr (std::is_empty_v<Plain>) {
            return Plain{};
        } else {
            return reinterpret_cast<Plain*>(column)[lane];
        }
    }

    static void bring_to_life(const node_data& data, unsigned lane) {
        if constexpr (!hooks::has_plain_state) {
            owned(data, lane).emplace();
        }
        if constexpr (is_live) {
            data.live->entered |= only(lane);
        }
    }

    static void release(lanes agents, const node_data& data) {
        if constexpr (!hooks::has_plain_state) {
            for (const unsigned lane : each(agents)) {
                owned(data, lane).reset();
            }
        }
        if constexpr (is_live) {
            data.live->entered &= ~agents;
        }
    }

    template <class Hook, class... Last>
    VIGIL_INLINE auto call(Host& host, block_view& block, unsigned lane, const node_data& data,
                           const Last&... last) const {
        context<Host> agent(host, block, lane);
        auto&& kept = plain_at<memory>(data.memories, lane);
        if constexpr (hooks::has_plain_state) {
            auto&& own = plain_at<state>(data.states, lane);
            return call_hook<Hook>(node_, agent, own, kept, last...);
        } else {
            return call_hook<Hook>(node_, agent, *owned(data, lane), kept, last...);
        }
    }

    template <class Tick>
    VIGIL_INLINE static status status_from(Tick tick) {
        if constexpr (std::is_void_v<decltype(tick())>) {
            tick();
            return status::success;
        } else if constexpr (std::is_same_v<decltype(tick()), bool>) {
            return tick() ? status::success : status::failure;
        } else {
            return tick();
        }
    }

    step choose(block_view& block, unsigned lane, const node_data& data, const turn& last) const {
        Host& host = host_of(block);
        if constexpr (hooks::has_next) {
            return call<next_hook>(host, block, lane, data, last);
        } else if (last.child) {
            if constexpr (hooks::has_after) {
                return step::end(call<after_hook>(host, block, lane, data, last.result));
            } else {
                return step::end(last.result);
            }
        } else {
            if constexpr (hooks::has_before) {
                if (const std::optional<status> instead = call<before_hook>(host, block, lane, data)) {
                    return step::end(*instead);
                }
            }
            return step::tick(0);
        }
    }

    Node node_;
};

} // namespace vigil::ai::detail
