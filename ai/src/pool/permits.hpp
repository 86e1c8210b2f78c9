#pragma once

#include <vigil/ai/types.hpp>

#include <limits>
#include <vector>

namespace vigil::ai::detail {

/// One semaphore node of one agent.
struct claimant {
    std::uint32_t population = 0;
    std::uint32_t slot = 0;
    node_id node = 0;

    friend bool operator==(const claimant&, const claimant&) = default;
};

inline constexpr double between_ticks = -std::numeric_limits<double>::infinity();

struct claim {
    /// A waiter is dormant from when it is passed over until it is next ticked. It keeps its place.
    enum class standing : std::uint8_t { active, waiting, dormant };

    static constexpr float least_patience = 0.5F;

    claimant by;
    /// The same agent's node that has borrowed this permit, and gets it if this one is aborted.
    node_id heir = no_node;
    entity who;
    /// When the queue handed it a permit.
    double granted_at = between_ticks;
    /// A waiter's last tick, and how long after it a permit is kept for it. That grows for a slow agent.
    double seen_at = 0;
    float patience = least_patience;
    standing is = standing::active;

    double lapses_at() const { return seen_at + patience; }
};

/// One semaphore in one scope: its holders, and then its queue.
struct permit_line {
    std::vector<claim> claims;
    std::uint32_t held = 0;
    /// How many claims there could be at once, so that a tick need not allocate.
    std::int64_t room = 0;
    /// No permit that waits to be taken up lapses before this.
    double first_lapse = between_ticks;

    void make_room(std::int64_t more);

    bool has_free(std::uint32_t permits) const { return held < permits; }
    /// Takes a free permit, or else joins the queue. Returns the claim's index.
    std::uint32_t join(claimant asker, entity who, std::uint32_t permits, double last_tick, double now);
    /// Borrows a permit that the same agent holds at a node for which `may_lend` is true.
    template <class Test>
    bool borrow(claimant asker, Test may_lend) {
        for (std::uint32_t index = 0; index < held; ++index) {
            claim& lender = claims[index];
            if (lender.by.population == asker.population && lender.by.slot == asker.slot &&
                lender.heir == no_node && may_lend(lender.by.node)) {
                lender.heir = asker.node;
                return true;
            }
        }
        return false;
    }
    /// The index of a claim that is here. `hint` is where it was last time: claims seldom move far.
    std::uint32_t find(claimant wanted, std::uint32_t& hint) const;
    /// Notes a waiter's tick, and says whether it was handed a permit before this one.
    bool is_ready(claimant waiter, std::uint32_t& hint, std::uint32_t permits, double now);
    /// Takes back the permits of waiters that were already overdue at a rival's last tick. Agents that are
    /// ticked alike never are, however seldom that is.
    void pass_over_dormant(double rival_seen_at, std::uint32_t permits, double now);
    /// Gives up a permit, a loan or a place in the queue.
    void leave(claimant leaver, std::uint32_t permits, double now);
    /// Gives up all that `gone` picks. Call `hand_out` next.
    template <class Test>
    void drop(Test gone) {
        std::size_t kept = 0;
        const std::uint32_t holders = held;
        for (std::size_t index = 0; index < claims.size(); ++index) {
            if (!gone(claims[index])) {
                claims[kept++] = claims[index];
            } else if (index < holders) {
                --held;
            }
        }
        claims.resize(kept);
    }
    /// Hands free permits to the first in the queue that are not dormant.
    void hand_out(std::uint32_t permits, double now);
};

} // namespace vigil::ai::detail
