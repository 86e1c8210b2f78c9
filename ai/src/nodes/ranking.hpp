#pragma once

#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

namespace vigil::ai::detail {

/// An order of children that each agent has for itself. It is kept as a rank with each child, so that it
/// outlasts a reload that adds, removes or moves children.
class ranking {
public:
    explicit ranking(node_source& source)
        : rank_(source.for_each_child<double>()), listed_(source.flag_for_each_child()),
          untried_(source.flag_for_each_child()), called_(source.flag_for_each_child()),
          children_(source.child_count()) {}

    void clear(block& where, lanes agents) const {
        for (std::uint32_t child = 0; child < children_; ++child) {
            where[listed_[child]] &= ~agents;
            where[untried_[child]] &= ~agents;
        }
    }

    /// The highest rank goes first.
    void list(block& where, std::uint32_t child, unsigned lane, double rank) const {
        where[rank_[child]][lane] = rank;
        where[listed_[child]] |= only(lane);
        where[untried_[child]] |= only(lane);
    }

    void mark_tried(block& where, std::uint32_t child, lanes agents) const {
        where[untried_[child]] &= ~agents;
    }

    /// The untried child of highest rank; of equals, the first.
    std::optional<std::uint32_t> best(const block& where, unsigned lane) const {
        std::optional<std::uint32_t> found;
        double highest = 0;
        for (std::uint32_t child = 0; child < children_; ++child) {
            if (has(where[untried_[child]], lane) && (!found || where[rank_[child]][lane] > highest)) {
                found = child;
                highest = where[rank_[child]][lane];
            }
        }
        return found;
    }

    call_board calls(const node& parent, block& where) const { return {parent, where, called_}; }
    bool is_at_rest(const node& parent, const block& where) const {
        return call_board::is_clear(parent, where, called_);
    }

    /// Sends the agents that have a running child to it, and returns the others.
    static lanes resume(const node& parent, const block& where, lanes agents, call_board& calls) {
        lanes expected = agents & where[parent.running];
        for (std::uint32_t child = 0; expected != 0 && child < parent.child_count(); ++child) {
            if (const lanes found = expected & where[parent.child_running[child]]) {
                calls.send(child, found);
                expected &= ~found;
                agents &= ~found;
            }
        }
        return agents;
    }

    void describe(const node& parent, const block& where, unsigned lane, node_state& state) const;

private:
    column<double> rank_;
    flag listed_;
    flag untried_;
    flag called_;
    std::uint32_t children_;
};

} // namespace vigil::ai::detail
