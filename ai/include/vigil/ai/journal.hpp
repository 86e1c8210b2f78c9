#pragma once

#include <vigil/ai/observer.hpp>
#include <vigil/ai/tree.hpp>

#include <unordered_map>

namespace vigil::ai {

/// The last thing that happened to one node of one agent.
struct node_record {
    enum class ending : std::uint8_t { never, success, failure, running, aborted };

    ending last = ending::never;
    double time = 0;
    ai::reason reason;
    /// Which of the agent's watched ticks that was, from 1.
    std::uint64_t tick = 0;
    double entered_at = 0;
    std::uint64_t entries = 0;
    /// For how many ticks in a row it has been aborted and entered again.
    std::uint32_t restarts = 0;
};

/// An observer that remembers each node's last result, and words why a node ran or did not. It tells agents
/// apart by entity. An agent's records start afresh when its tree changes or time goes back.
///
/// Attach it as it is, override `watches`, or pass it the events of another observer.
class journal : public observer {
public:
    /// From this many restarts in a row a node counts as being restarted on every tick.
    static constexpr std::uint32_t restart_limit = 5;

    explicit journal(namer names = {}) : names_(std::move(names)) {}

    std::string name_of(entity thing) const override { return to_string(value{thing}, names_); }
    void entered(const node_event& event) override;
    void ticked(const node_event& event, status result, const reason& why) override;
    void aborted(const node_event& event, const reason& why) override;

    const node_record& record(entity self, node_id node) const;
    /// Whether anything happened to the node in the agent's last watched tick.
    bool is_fresh(entity self, node_id node) const;
    bool is_restarting(entity self, node_id node) const;

    /// One sentence on why the node has its present state: "cooling down, 0.8 s left", "not reached: Fight is
    /// running".
    std::string why(const population& agents, agent_id agent, node_id node) const;

    void forget(entity self) { pages_.erase(self.id); }
    void clear() { pages_.clear(); }

private:
    struct entry : node_record {
        std::uint64_t aborted_in = 0;
        std::uint64_t restarted_in = 0;
    };
    struct page {
        std::optional<ai::tree> tree;
        std::vector<entry> entries;
        std::uint64_t ticks_done = 0;
        double time = 0;
    };
    class wording;

    page& page_for(const node_event& event);
    const page* find_page(entity self, node_id node) const;

    namer names_;
    std::unordered_map<std::uint32_t, page> pages_;
};

} // namespace vigil::ai
