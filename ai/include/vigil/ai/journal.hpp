#pragma once

#include <vigil/ai/inspection.hpp>
#include <vigil/ai/observer.hpp>
#include <vigil/ai/tree.hpp>

namespace vigil::ai {

/// The last thing that happened to one node of one agent.
struct node_record {
    enum class ending : std::uint8_t { never, success, failure, running, aborted };

    ending last = ending::never;
    double time = 0;
    ai::reason reason;
    /// Which of its population's ticks that was, from 1. An abort between ticks counts with the next.
    std::uint64_t tick = 0;
    double entered_at = 0;
    std::uint64_t entries = 0;
    /// For how many ticks in a row it has been aborted and entered again.
    std::uint32_t restarts = 0;
};

/// What is known of one agent's last tick: from a journal, or from a recording.
class tick_account {
public:
    virtual ~tick_account() = default;

    virtual const ai::tree& tree() const = 0;
    virtual node_record record(node_id node) const = 0;
    /// Whether anything happened to the node in that tick.
    virtual bool is_fresh(node_id node) const = 0;
    /// Only `running` is needed. With `utilities` and `order`, it can say which child lost, and by how much.
    virtual node_state inspect(node_id node) const = 0;
};

/// Why a node has its present state.
struct explanation {
    enum class verdict : std::uint8_t {
        unwatched,
        not_reached,
        restarting,
        aborted,
        succeeded,
        failed,
        running
    };

    verdict is = verdict::unwatched;
    /// "not reached" or "failed". It is empty where the detail says all, as in "cooling down, 0.8 s left".
    std::string lead;
    /// Never starts with the lead. It is empty where there is no more to say.
    phrase detail;
};

explanation explain(const tick_account& account, node_id node, const namer& names = {});
/// The lead and the detail as one sentence: "not reached: Fight is running".
std::string to_string(const explanation& why);

/// An observer that remembers each node's last result and reason, and words them when it is asked. An agent's
/// records start afresh when its tree changes or time goes back.
///
/// Attach it as it is, override `watches`, or hold one in another observer and pass it the events: the
/// batches and `aborted`, or else `entered`, `ticked` and `aborted`.
class journal : public observer {
public:
    /// From this many restarts in a row a node counts as being restarted on every tick.
    static constexpr std::uint32_t restart_limit = 5;

    explicit journal(namer names = {});
    journal(const journal& other);
    journal& operator=(const journal& other);
    ~journal() override;

    std::string name_of(entity thing) const override;
    void entered(const node_event& event) final;
    void ticked(const node_event& event, status result, const reason& why) final;
    void aborted(const node_event& event, const reason& why) override;
    void entered_together(const node_batch&) override {}
    void ticked_together(const node_batch& batch) override;

    node_record record(const population& agents, agent_id agent, node_id node) const;
    /// Whether anything happened to the node in the agent's last watched tick.
    bool is_fresh(const population& agents, agent_id agent, node_id node) const;
    /// Where an entity is in several populations, these are of the one that it was last seen to join.
    node_record record(entity self, node_id node) const;
    bool is_fresh(entity self, node_id node) const;
    bool is_restarting(entity self, node_id node) const;

    explanation explain(const population& agents, agent_id agent, node_id node) const;
    /// The same as one sentence.
    std::string why(const population& agents, agent_id agent, node_id node) const;

    void forget(entity self);
    void clear();

private:
    struct book;

    namer names_;
    /// Never shared; see `population`.
    std::shared_ptr<book> book_;
};

} // namespace vigil::ai
