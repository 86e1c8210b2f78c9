#pragma once

#include "watching/evidence.hpp"

#include <vigil/ai/inspection.hpp>

#include <span>

namespace vigil::ai::detail {

struct route;

/// All that a node does, if it only sends an agent from one child to another. Sets of agents are steered by
/// it in `nodes/steering.hpp`, and one agent alone by a `route` that is compiled from it.
struct flow {
    enum class then : std::uint8_t { fail, succeed, go_on };
    /// After a child's failure, and its success. Going on from the last child gives that child's result.
    std::array<then, 2> after{then::fail, then::succeed};
    /// What must hold for it to go to its first child, and whether also on each later tick.
    const expression* gate = nullptr;
    bool rechecks_gate = false;
    /// For each child, all lanes if it is tried again while a later one is running, and otherwise none.
    std::vector<lanes> retries;
};

struct lone_leaf {
    decltype(behaviour::tick_alone) tick = nullptr;
    const behaviour* code = nullptr;
    column<std::byte> states;
    /// The agents that it must enter again, although they are running.
    flag is_stale;
};

/// A compiled node. It is immutable: what changes is in its columns of each block.
class node {
public:
    virtual ~node() = default;

    /// Called through `run`. The agents for which `running` is clear are entering.
    virtual outcome tick(block& where, lanes agents) const = 0;
    /// Ticks several blocks in step, so that all who ask for a permit below arrive together.
    virtual void tick_all(std::span<share> shares) const;
    /// What `tick_all` needs of the pool's scratch memory for each block.
    virtual std::size_t scratch_bytes() const { return 0; }
    /// Called after its children have been aborted.
    virtual void aborted(block&, lanes) const {}
    virtual void inspect(const block&, unsigned, node_state&) const {}
    /// Words a reason that it gave. The values may come from a file, and so be anything.
    virtual phrase describe(const reason& why, const wording& words) const;
    /// Called in place of `aborted` where a restore stops it, and so with no host.
    virtual void abandoned(block& where, lanes agents) const { aborted(where, agents); }
    /// Called for a host's node that was running, and whose saved state was of another layout.
    virtual void start_afresh(block&, lanes) const {}
    /// For a node that keeps nothing and only steers, how it does.
    virtual const flow* steering() const { return nullptr; }
    /// The rest of `tick`, for unattended agents that are entering and have passed its `opening`.
    virtual outcome tick_opened(block&, lanes agents) const { return {agents}; }
    /// For a host's leaf that can be called directly.
    virtual lone_leaf alone() const { return {}; }

    lanes entering(const block& where, lanes agents) const { return agents & ~where[running]; }
    std::uint32_t child_count() const { return child_total; }
    void set_condition(const expression& when) {
        condition = &when;
        reason_values = evidence_size(when);
    }
    bool contains(node_id other) const { return other >= id && other < end; }

    /// Set for a `condition`, which unless it is attended is no more than this test.
    const expression* bare_test = nullptr;
    /// A test that is the first thing that it does on entry, and if it fails, the last. Most branches are
    /// refused there, so their parent takes the test itself and calls them only for those who pass.
    const expression* opening = nullptr;
    /// What it gives to `decide`, and how many values its reasons have.
    const expression* condition = nullptr;
    unsigned reason_values = 0;
    /// Set for a node that only steers.
    const detail::route* route = nullptr;
    /// It goes on running after a patch only if this is the same.
    std::uint64_t continuity = 0;
    flag running;
    /// Its children's `running` flags, which are side by side.
    flag child_running;
    std::vector<const node*> children;
    /// Their number, which a tick reads too often to work out.
    std::uint32_t child_total = 0;
    const node* parent = nullptr;
    node_id id = 0;
    node_id end = 0;
    std::uint32_t depth = 0;
    bool is_check = false;
    bool is_action = false;
    /// Whether a semaphore that agents share is at or below it.
    bool is_contested = false;
    std::vector<region> regions;
};

struct abort_cause {
    cause why = cause::cut_short;
    /// The node that ended, or that took over.
    node_id by = no_node;
};

outcome run_attended(const node& ticked, block& where, lanes agents);
/// `tick` for one agent, at a node that has a route. It also sets the node's own `running`.
status follow_route(const route& way, block& where, unsigned lane);

VIGIL_INLINE outcome run_unattended(const node& ticked, block& where, lanes agents) {
    VIGIL_ASSERT(agents != 0 && (agents & ~where.alive) == 0);
    if (ticked.bare_test != nullptr) {
        return {ticked.bare_test->test(where, agents)};
    }
    if (ticked.route != nullptr && (agents & (agents - 1)) == 0) {
        const status result = follow_route(*ticked.route, where, first(agents));
        return {result == status::success ? agents : 0, result == status::running ? agents : 0};
    }
    const outcome result = ticked.tick(where, agents);
    VIGIL_ASSERT(((result.success | result.running) & ~agents) == 0 &&
                 (result.success & result.running) == 0);
    VIGIL_ASSERT(!ticked.is_check || result.running == 0);
    assign(where[ticked.running], agents, result.running);
    return result;
}

/// Enters, ticks and ends a node.
VIGIL_INLINE outcome run(const node& ticked, block& where, lanes agents) {
    if ((agents & where.attended) != 0) [[unlikely]] {
        return run_attended(ticked, where, agents);
    }
    return run_unattended(ticked, where, agents);
}

VIGIL_INLINE outcome run_opened(const node& ticked, block& where, lanes agents) {
    if (ticked.bare_test != nullptr) {
        return {agents};
    }
    const outcome result = ticked.tick_opened(where, agents);
    where[ticked.running] |= result.running;
    return result;
}

void run_all(const node& ticked, std::span<share> shares);

/// These pass over the agents for which a node is not running.
void abort(const node& stopped, block& where, lanes agents, abort_cause because);
void abort_children(const node& parent, block& where, lanes agents, abort_cause because,
                    const node* spared = nullptr);
/// For an agent whose aborts the observer hears.
void report_removal(const node& root, const block& where, unsigned lane);

inline void cut_short(const node& parent, block& where, lanes agents) {
    if (agents != 0) {
        abort_children(parent, where, agents, {cause::cut_short, parent.id});
    }
}

/// The agents for which any child is running.
VIGIL_INLINE lanes resuming(const node& parent, const block& where, lanes agents) {
    const lanes expected = agents & where[parent.running];
    lanes found = 0;
    if (expected != 0) {
        for (const lanes running : std::span(&where[parent.child_running], parent.child_count())) {
            found |= running;
        }
    }
    return found & expected;
}

/// Aborts the branches that these agents' probes would replace.
void preempt(block& where, lanes agents);

inline void enter_action(block& where, lanes agents) {
    where.acted |= agents;
    if ((agents & where.probing) != 0) {
        preempt(where, agents);
    }
}

/// The tick of a child while a sibling is running. A probed branch is entered afresh and so holds no running
/// sibling of its own: an agent is in one probe at most.
struct probe {
    const node* parent;
    const node* child;
    lanes agents;
    const probe* outer;

    void open(block& where, const node& chooser, const node& tried, lanes probing) {
        *this = {&chooser, &tried, probing, where.probes};
        where.probes = this;
        where.probing |= probing;
    }

    /// Returns the agents whose running sibling was left untouched.
    lanes close(block& where, outcome result) const {
        if (const lanes won = agents & where.probing & (result.success | result.running)) {
            preempt(where, won);
        }
        const lanes untouched = agents & where.probing;
        where.probing &= ~agents;
        where.probes = outer;
        return untouched;
    }
};

/// Finds out who has had a run: ended having succeeded, or having entered an action. The flag remembers the
/// actions of earlier ticks.
struct run_watch {
    lanes acted_before;

    void begin(block& where, lanes agents) {
        acted_before = where.acted & agents;
        where.acted &= ~agents;
    }

    lanes end(block& where, flag acted, lanes agents, outcome result) const {
        where[acted] |= where.acted & agents;
        where.acted |= acted_before;
        return result.success | take(where, acted, agents & ~result.running);
    }

    static lanes take(block& where, flag acted, lanes ended) {
        const lanes runs = where[acted] & ended;
        where[acted] &= ~ended;
        return runs;
    }
};

lanes decide_watched(const expression& when, block& where, lanes agents);

/// Tests an expression, and gives its truth with real values as the reason.
inline lanes decide(const expression& when, block& where, lanes agents) {
    return (agents & where.watched) == 0 ? when.test(where, agents) : decide_watched(when, where, agents);
}

/// Memory for one `tick_all` at this depth.
std::byte* scratch_for(const node& ticked, const block& where);

} // namespace vigil::ai::detail
