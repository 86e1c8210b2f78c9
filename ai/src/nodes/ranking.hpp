#pragma once

#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vigil::ai::detail {

/// Looking through all the children for the best is quickest for a few, or once. An agent that goes on to a
/// second of many in one tick has them sorted, so that trying them all is not quadratic.
class shortlist {
public:
    static constexpr std::uint32_t few = 16;

    /// Room for the sorted children.
    static column<std::uint32_t> reserve(node_source& source) {
        return source.child_count() > few ? source.scratch<std::uint32_t>(source.child_count())
                                          : column<std::uint32_t>{};
    }

    shortlist(column<std::uint32_t> room, std::uint32_t children) : room_(room), children_(children) {}

    /// The untried child of highest rank. Of those within `tie` of each other, it is the first.
    template <class Rank>
    std::optional<std::uint32_t> best(const block& where, unsigned lane, flag untried, Rank rank_of,
                                      double tie = 0) {
        if (children_ > few && has(std::exchange(asked_, asked_ | only(lane)), lane)) {
            const std::span order(where[room_] + std::size_t{lane} * children_, children_);
            if (!has(std::exchange(sorted_, sorted_ | only(lane)), lane)) {
                sort(order, rank_of, tie);
                next_[lane] = 0;
            }
            while (next_[lane] < children_ && !has(where[untried[order[next_[lane]]]], lane)) {
                ++next_[lane];
            }
            return next_[lane] < children_ ? std::optional(order[next_[lane]]) : std::nullopt;
        }
        std::optional<std::uint32_t> found;
        double to_beat = 0;
        for (std::uint32_t child = 0; child < children_; ++child) {
            if (has(where[untried[child]], lane) && (!found || rank_of(child) > to_beat)) {
                found = child;
                to_beat = rank_of(child) + tie;
            }
        }
        return found;
    }

private:
    template <class Rank>
    static void sort(std::span<std::uint32_t> order, Rank rank_of, double tie) {
        const auto rank = [&](std::uint32_t child) { return std::max(-HUGE_VAL, rank_of(child)); }; // No NaN.
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
            return std::pair(rank(b), a) < std::pair(rank(a), b);
        });
        for (auto run = order.begin(); tie > 0 && run != order.end();) {
            const auto end = std::find_if(
                run, order.end(), [&](std::uint32_t child) { return rank(child) + tie < rank(*run); });
            std::sort(std::exchange(run, end), end);
        }
    }

    column<std::uint32_t> room_;
    std::uint32_t children_;
    lanes asked_ = 0;
    lanes sorted_ = 0;
    std::array<std::uint32_t, block_size> next_;
};

/// An order of children that each agent has for itself. It is kept as a rank with each child, so that it
/// outlasts a reload that adds, removes or moves children.
class ranking {
public:
    explicit ranking(node_source& source)
        : rank_(source.for_each_child<double>()), listed_(source.flag_for_each_child()),
          untried_(source.flag_for_each_child()), called_(source.scratch_flag_for_each_child()),
          room_(shortlist::reserve(source)), children_(source.child_count()) {}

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

    shortlist begin_choosing() const { return {room_, children_}; }
    /// The untried child of highest rank; of equals, the first.
    std::optional<std::uint32_t> best(const block& where, unsigned lane, shortlist& choosing) const {
        return choosing.best(where, lane, untried_,
                             [&](std::uint32_t child) { return where[rank_[child]][lane]; });
    }

    call_board calls(const node& parent, block& where) const { return {parent, where, called_}; }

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
    column<std::uint32_t> room_;
    std::uint32_t children_;
};

} // namespace vigil::ai::detail
