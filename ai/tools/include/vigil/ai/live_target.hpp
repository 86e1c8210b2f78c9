#pragma once

#include <vigil/ai/breakpoints.hpp>
#include <vigil/ai/debug_target.hpp>
#include <vigil/ai/population.hpp>

namespace vigil::ai {

/// A running game as a `debug_target`. Have it observe the game's populations, and it keeps the journal and
/// the breakpoints. `population_target` is one that suits most games.
class live_target : public debug_target, public observer {
public:
    /// Where an entity's tree runs. One that has stopped keeps its population, but is not in it.
    struct agent_link {
        const population* agents = nullptr;
        agent_id agent;
    };

    live_target();
    live_target(const live_target&) = delete;
    live_target& operator=(const live_target&) = delete;

    virtual agent_link find(entity self) const = 0;
    /// For reading facts.
    virtual const_host_ref host() const = 0;
    /// As `population::force`.
    virtual void force(entity self, node_id node, std::optional<status> result) = 0;
    /// `written` is as a file would give the value. False if it does not fit the key.
    virtual bool set(entity self, key_id key, const json::value& written) = 0;
    std::string name_of(entity thing) const override = 0;

    breakpoint_list& breakpoints() { return breakpoints_; }
    /// The breakpoint that has paused it since the last call.
    std::optional<breakpoint_hit> take_hit();
    /// An expression's value in words, as if it stood in that node. Nothing if it does not compile.
    std::optional<std::string> evaluate(entity self, node_id node, std::string_view expression) const;

    const tree* tree_of(entity self) const override;
    bool is_live(entity self) const override;
    bool is_running(entity self, node_id node) const override;
    node_state inspect(entity self, node_id node) const override;
    std::optional<value> get(entity self, key_id key) const override;
    void watch(entity self) override;
    const tick_account& account(entity self) const override;
    live_target* live() override { return this; }

    attention watches(entity self) const override;
    void entered(const node_event& event) override;
    void ticked(const node_event& event, status result, const reason& why) override;
    void aborted(const node_event& event, const reason& why) override;

protected:
    entity watched() const { return watched_; }
    /// For when time has jumped.
    void clear_journal() { journal_.clear(); }
    /// Call between ticks. It pauses if one was hit, unless told to pass them by, and returns whether it did.
    bool stop_at_breakpoint(bool pass_by = false);

private:
    /// Holds nothing of a tree other than the agent's present one.
    class journal_account final : public tick_account {
    public:
        explicit journal_account(const live_target& target) : target_(target) {}

        const ai::tree& tree() const override { return *target_.tree_of(target_.watched_); }
        node_record record(node_id node) const override;
        bool is_fresh(node_id node) const override;
        node_state inspect(node_id node) const override;

    private:
        bool is_current() const;

        const live_target& target_;
    };

    void notice(const node_event& event, node_moment moment);

    entity watched_;
    ai::journal journal_;
    /// The tree that the journal's last tick was of.
    std::optional<tree> journal_tree_;
    journal_account account_{*this};
    breakpoint_list breakpoints_;
    std::optional<breakpoint_hit> hit_;
};

} // namespace vigil::ai
