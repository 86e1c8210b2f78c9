#pragma once

#include "game/match/session.hpp"

#include <vigil/ai/live_target.hpp>

namespace vigil::tools {

/// What an NPC is doing, in a few words. In a match that is shown as it was `recorded`, they come from that.
ai::active_branch active_branch_of(const match::match& played, world::actor_id who,
                                   const match::transcript* recorded = nullptr);

/// A session as the thing being debugged. Each change goes through the session, which records it.
class match_target final : public ai::live_target, private match::session_listener {
public:
    explicit match_target(match::session& session);
    ~match_target() override;

    match::session& session() const { return session_; }
    const match::match& played() const { return session_.current(); }
    /// Nobody for an agent with no body.
    world::actor_id actor_of(ai::entity self) const;
    /// The NPC that is nearest the player, of the most alert, or else the director.
    ai::entity most_involved() const;

    std::vector<ai::entity> agents() const override;
    std::string name_of(ai::entity thing) const override;
    agent_link find(ai::entity self) const override;
    ai::const_host_ref host() const override;
    void force(ai::entity self, ai::node_id node, std::optional<ai::status> result) override;
    bool set(ai::entity self, ai::key_id key, const json::value& written) override;
    void watch(ai::entity self) override;
    const ai::branch_history& history() const override { return history_; }

    ai::debug_clock clock() const override;
    bool paused() const override { return session_.paused(); }
    void set_paused(bool paused) override { session_.set_paused(paused); }
    void step(int ticks) override;
    bool can_seek() const override { return true; }
    void seek(double time) override;

private:
    void stepped(const match::match& played, bool seeking) override;
    void jumped(const match::match& /*played*/) override { clear_journal(); }
    void future_changed(const match::match& played) override;
    void restarted(const match::match& played) override;

    /// As commands name an NPC or a director.
    world::actor_id agent_id_of(ai::entity self) const;
    void seek_tick(world::tick target);
    void add_to_history(ai::entity self);
    /// Runs through a recording that has just been opened, so that the timeline shows what is to come.
    void survey_future();

    match::session& session_;
    ai::branch_history history_;
    /// The last tick that the history has.
    world::tick known_until_ = 0;
    bool has_stopped_ = false;
};

} // namespace vigil::tools
