#pragma once

#include "core/node.hpp"

#include <limits>
#include <new>
#include <utility>

// A node with children is written once, as a *visit*: an object that says which child to tick for which
// agents (`next`), is given the results (`take`), and at last gives its own (`finish`). That lets one block
// run it straight through, and many blocks run it in step where they compete for permits.
namespace vigil::ai::detail {

struct child_call {
    std::uint32_t child = 0;
    lanes agents = 0;
};

/// Children with shared semaphores go last, so that all who will ask have arrived by then.
inline std::uint64_t turn_of(const node& parent, std::uint32_t child) {
    return std::uint64_t{parent.children[child]->is_contested} << 32 | child;
}

template <class Node>
class decorator;

template <class Node>
class visited : public node {
public:
    outcome tick(block& where, lanes agents) const override {
        typename Node::visit state(self(), where, agents);
        for (child_call call; state.next(call);) {
            state.take(call, run(*children[call.child], where, call.agents));
        }
        return state.finish();
    }

    void tick_all(std::span<share> shares) const final {
        auto* const calls = reinterpret_cast<share*>(scratch_for(*this, *shares.front().where));
        const std::span visits(reinterpret_cast<paused*>(calls + shares.size()), shares.size());
        for (std::size_t index = 0; index < shares.size(); ++index) {
            (new (&visits[index]) paused{{self(), *shares[index].where, shares[index].agents}})
                ->advance(*this);
        }
        for (;;) {
            std::uint64_t turn = paused::done;
            for (const paused& each : visits) {
                turn = each.turn < turn ? each.turn : turn;
            }
            if (turn == paused::done) {
                break;
            }
            std::size_t count = 0;
            for (std::size_t index = 0; index < shares.size(); ++index) {
                if (visits[index].turn == turn) {
                    calls[count++] = {shares[index].where, visits[index].call.agents};
                }
            }
            run_all(*children[static_cast<std::uint32_t>(turn)], {calls, count});
            count = 0;
            for (paused& each : visits) {
                if (each.turn == turn) {
                    each.state.take(each.call, calls[count++].result);
                    each.advance(*this);
                }
            }
        }
        for (std::size_t index = 0; index < shares.size(); ++index) {
            shares[index].result = visits[index].state.finish();
        }
    }

    std::size_t scratch_bytes() const final { return sizeof(share) + sizeof(paused); }

private:
    friend Node;
    friend class decorator<Node>;
    visited() = default;

    struct paused {
        static constexpr std::uint64_t done = std::numeric_limits<std::uint64_t>::max();

        typename Node::visit state;
        child_call call;
        std::uint64_t turn = done;

        void advance(const node& parent) { turn = state.next(call) ? turn_of(parent, call.child) : done; }
    };

    const Node& self() const { return static_cast<const Node&>(*this); }
};

/// A decorator hides `before`, `after` or both. One that needs to know of its child's runs sets
/// `counts_runs`, and has an `acted` flag and `ran`.
template <class Node>
class decorator : public visited<Node> {
public:
    static constexpr bool counts_runs = false;

    /// Returns the agents that go on to the child. The others fail, unless it puts them in `result`.
    static lanes before(block&, lanes agents, outcome&) { return agents; }
    static outcome after(block&, lanes, outcome child) { return child; }

    void aborted(block& where, lanes agents) const override {
        if constexpr (Node::counts_runs) {
            const auto& self = static_cast<const Node&>(*this);
            self.ran(where, run_watch::take(where, self.acted, agents));
        }
    }

    class visit {
    public:
        visit(const Node& self, block& where, lanes agents) : self_(self), where_(where) {
            passed_ = self.before(where, agents, result_);
        }

        bool next(child_call& call) {
            call.agents = passed_;
            if (Node::counts_runs && passed_ != 0) {
                watch_.begin(where_, passed_);
            }
            return passed_ != 0;
        }

        void take(child_call call, outcome child) {
            if constexpr (Node::counts_runs) {
                if (const lanes runs = watch_.end(where_, self_.acted, call.agents, child)) {
                    self_.ran(where_, runs);
                }
            }
            result_ |= self_.after(where_, call.agents, child);
            passed_ = 0;
        }

        outcome finish() const { return result_; }

    private:
        const Node& self_;
        block& where_;
        outcome result_;
        lanes passed_;
        run_watch watch_{};
    };

private:
    friend Node;
    decorator() = default;
};

/// For a composite whose agents each go their own way among the children: gathers those bound for the same
/// child, so that it is ticked once for all of them.
class call_board {
public:
    /// `called` is a flag for each child, which is clear between ticks.
    call_board(const node& parent, block& where, flag called)
        : parent_(parent), where_(where), called_(called) {}

    void send(std::uint32_t child, lanes agents) {
        lanes& called = where_[called_[child]];
        if (called == 0 && agents != 0) {
            VIGIL_ASSERT(count_ < block_size);
            pending_[count_++] = child;
        }
        called |= agents;
    }

    bool next(child_call& call) {
        if (count_ == 0) {
            return false;
        }
        unsigned first = 0;
        for (unsigned index = 1; index < count_; ++index) {
            first = turn_of(parent_, pending_[index]) < turn_of(parent_, pending_[first]) ? index : first;
        }
        call = {pending_[first], std::exchange(where_[called_[pending_[first]]], 0)};
        pending_[first] = pending_[--count_];
        return true;
    }

private:
    const node& parent_;
    block& where_;
    flag called_;
    /// The children that have been called. An agent is bound for one at a time.
    unsigned count_ = 0;
    std::array<std::uint32_t, block_size> pending_;
};

} // namespace vigil::ai::detail
