#pragma once

#include <vigil/ai/parameters.hpp>

namespace vigil::ai {

namespace detail {
cell evaluate_one(const expression& source, block_view& block, unsigned lane);
void store_one(const expression& key, block_view& block, unsigned lane, cell written);
void append_one(const expression& key, block_view& block, unsigned lane, cell item);
} // namespace detail

/// One agent, as a leaf sees it during a call.
class basic_context {
public:
    basic_context(detail::block_view& block, unsigned lane)
        : block_(&block), lane_(lane), self_(block.entities[lane]) {}

    /// The entity that the agent was added with.
    entity self() const { return self_; }
    agent_id agent() const;
    group_id group() const;
    /// The time that was passed to `tick`.
    double now() const { return block_->now; }
    /// The seconds since this agent's last tick; 0 on its first.
    double elapsed() const;
    /// Whether `seconds` have passed since `start`, by the same rule as `wait`.
    bool has_passed(double start, double seconds) const;

    /// A parameter that was left out gives false, 0, or nothing.
    template <class Value>
    Value get(const input<Value>& parameter) const {
        if constexpr (std::is_floating_point_v<Value>) {
            return detail::narrow<Value>(detail::finite(read<double>(parameter)));
        } else {
            return read<Value>(parameter);
        }
    }
    template <class Value>
    Value get(const output<Value>& key) const {
        return read<Value>(key);
    }
    /// Does nothing if the parameter was left out.
    template <class Value>
    void set(const output<Value>& key, const std::type_identity_t<Value>& written) {
        if (key.given()) {
            detail::store_one(*key.source, *block_, lane_, detail::to_cell(*block_, written));
        }
    }

    /// A list takes any container of its items.
    template <class Item, detail::list_like Items>
    void set(const output<list_of<Item>>& key, const Items& written) {
        if (key.given()) {
            detail::list_builder made(*block_);
            for (const auto& item : written) {
                made.add(detail::to_item<Item>(*block_, item));
            }
            detail::store_one(*key.source, *block_, lane_, made.finish());
        }
    }
    template <detail::list_like List>
    void append(const output<List>& key, const typename List::value_type& item) {
        if (key.given()) {
            detail::append_one(*key.source, *block_, lane_, detail::to_item(*block_, item));
        }
    }
    /// For an expression or a key. One that was left out gives false.
    value get(const argument& parameter) const;
    void set(const argument& key, const value& written);

    /// From this agent's own stream: at least 0 and below 1.
    double random();
    double random(double low, double high) { return low + (high - low) * random(); }
    /// Raises a signal for this agent.
    void signal(std::string_view name);
    void signal(std::string_view name, const std::optional<value>& carried);
    /// Raises it for all of its group, in every population on the same boards, from their next tick.
    void signal_group(std::string_view name);
    void signal_group(std::string_view name, const std::optional<value>& carried);

    /// Whether an observer wants reasons, so that building one is worth its cost.
    bool explaining() const { return detail::has(block_->explained, lane_); }
    /// Says why this tick gives its result, as in "no path to the door".
    void explain(std::string_view reason) {
        if (explaining()) {
            keep_reason(reason);
        }
    }

private:
    template <class Value>
    Value read(const detail::binding& parameter) const {
        return parameter.given() ? detail::from_cell<Value>(
                                       *block_, detail::evaluate_one(*parameter.source, *block_, lane_))
                                 : Value{};
    }
    void keep_reason(std::string_view reason);

    detail::block_view* block_;
    unsigned lane_;
    entity self_;
};

template <class Host>
class context : public basic_context {
public:
    context(Host& host, detail::block_view& block, unsigned lane)
        : basic_context(block, lane), host_(&host) {}

    Host& host() const { return *host_; }

private:
    Host* host_;
};

/// What a custom composite knows when it is asked for its next step.
struct turn {
    std::size_t children = 0;
    /// The child that was just ticked; nothing at the start of a tick.
    std::optional<std::size_t> child;
    /// That child's result.
    status result = status::running;
};

/// What a custom composite does next. Asking for a child twice in one tick ends the tick as `running`.
struct step {
    enum class kind : std::uint8_t { tick, switch_to, end };
    kind what = kind::end;
    std::size_t child = 0;
    status result = status::failure;

    /// Other running children go on running.
    static step tick(std::size_t child) { return {kind::tick, child}; }
    /// Aborts the other running children first.
    static step switch_to(std::size_t child) { return {kind::switch_to, child}; }
    /// Success and failure abort the running children.
    static step end(status result) { return {kind::end, 0, result}; }
};

} // namespace vigil::ai
