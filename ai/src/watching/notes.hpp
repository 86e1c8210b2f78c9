#pragma once

#include "core/block.hpp"

#include <string>

namespace vigil::ai::detail {

/// The reasons that one node has given a block's agents so far in a tick. There is one for each depth of the
/// tree, so a node's outlast its children's ticks.
struct notes {
    /// The agents for which a condition was tested, and those for which it held.
    lanes tested = 0;
    lanes held = 0;
    /// The agents that have an entry in `causes` and `by`, in `words`, and in `values`.
    lanes given = 0;
    lanes worded = 0;
    lanes valued = 0;
    /// How many of `values` the node uses, and the condition whose evidence they can hold.
    unsigned value_count = 0;
    const expression* condition = nullptr;

    std::array<cause, block_size> causes{};
    std::array<node_id, block_size> by{};
    std::array<cells, reason::most_values> values{};
    std::array<std::string, block_size> words;

    void drop(lanes agents) {
        tested &= ~agents;
        held &= ~agents;
        given &= ~agents;
        worded &= ~agents;
        valued &= ~agents;
    }

    /// Empties these agents' words, to be added to.
    void begin_words(lanes agents) {
        for (const unsigned lane : each(agents & ~worded)) {
            words[lane].clear();
        }
        worded |= agents;
    }

    reason of(unsigned lane) const {
        reason why;
        if (has(given, lane)) {
            why.cause = causes[lane];
            why.by = by[lane];
        } else if (has(tested, lane)) {
            why.cause = has(held, lane) ? cause::condition_true : cause::condition_false;
        }
        for (unsigned index = 0; has(valued, lane) && index < value_count; ++index) {
            why.values[index] = values[index][lane];
        }
        why.words = has(worded, lane) ? std::string_view(words[lane]) : std::string_view();
        return why;
    }
};

/// What a node adds to a cause.
struct details {
    std::array<cell, reason::most_values> values{};
    node_id by = no_node;
};

/// Gives the reason for the result about to be returned. `detail(lane)` is called only if somebody wants it.
template <class Detail>
void give_reason(const block& where, lanes agents, cause why, Detail detail) {
    agents &= where.watched;
    if (agents == 0) [[likely]] {
        return;
    }
    notes& kept = *where.noted;
    kept.drop(agents);
    kept.given |= agents;
    for (const unsigned lane : each(agents)) {
        kept.causes[lane] = why;
        kept.by[lane] = no_node;
    }
    for (const unsigned lane : each(agents & where.explained)) {
        if constexpr (std::is_same_v<decltype(detail(lane)), details>) {
            const details more = detail(lane);
            kept.by[lane] = more.by;
            for (unsigned index = 0; index < kept.value_count; ++index) {
                kept.values[index][lane] = more.values[index];
            }
            kept.valued |= only(lane);
        } else {
            kept.words[lane] = detail(lane);
            kept.worded |= only(lane);
        }
    }
}

inline void give_reason(const block& where, lanes agents, cause why) {
    give_reason(where, agents, why, [](unsigned) { return details{}; });
}

/// "a, b and c".
phrase joined(const std::vector<phrase>& items);

/// What words are made from, besides the reason.
struct wording {
    const tree& behaviour;
    double now;
    const namer& names;

    phrase node_name(node_id named) const;
    phrase branch(node_id named) const;
    phrase entity_name(entity named) const;
};

} // namespace vigil::ai::detail
