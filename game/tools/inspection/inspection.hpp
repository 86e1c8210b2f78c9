#pragma once

#include "game/match/session.hpp"
#include "game/tools/inspection/breakpoints.hpp"
#include "game/tools/panels/notices.hpp"
#include "game/tools/timeline/history.hpp"

#include <vigil/ai/journal.hpp>

namespace vigil::tools {

/// What the debugger's panels share: the session, the selected NPC and node, and what has been seen of them.
class inspection final : private match::session_listener, private ai::observer {
public:
    explicit inspection(match::session& session);
    inspection(const inspection&) = delete;
    inspection& operator=(const inspection&) = delete;
    ~inspection() override;

    /// Call after the session has moved on, before anything else here. True if it stopped at a breakpoint.
    bool update();

    match::session& session() const { return session_; }
    const match::match& played() const { return session_.current(); }
    const world::state& state() const { return played().state(); }
    const history& past() const { return past_; }
    /// Empty from a reload until the next tick, since what it holds is then about another tree's nodes.
    const ai::journal& journal() const;
    breakpoint_list& breakpoints() { return breakpoints_; }
    const breakpoint_list& breakpoints() const { return breakpoints_; }
    notices& news() { return news_; }

    /// Nobody while the match is at a tick before that NPC was spawned.
    world::actor_id selected() const;
    bool has_selection() const { return selected() != world::actor_id::nobody; }
    /// These need a selection.
    npc_tree selected_tree() const { return tree_of(played(), selected()); }
    const std::string& selected_name() const { return state().name_of(selected()); }
    std::string why(ai::node_id node) const;
    /// The same without saying that it failed or was not reached, for where a sign shows that.
    std::string why_failed(ai::node_id node) const;

    void select(world::actor_id who);
    /// The living NPC before (-1) or after (1) the selected one.
    void select_next(int direction);
    /// The one that is nearest the player, of the most alert.
    void select_most_involved();

    /// A node of the selected NPC's tree. It is found again when that tree changes.
    std::optional<ai::node_id> chosen() const;
    void choose(std::optional<ai::node_id> node);

    /// Pauses, and goes to a tick with the selected NPC's last results in place.
    void seek(world::tick target);
    /// Pauses, and goes that many ticks on or back.
    void step(world::tick ticks);
    /// Pauses where the selected NPC last (-1) or next (1) changed its branch.
    void seek_decision(int direction);
    void take_control();
    /// Says `refusal` if the command did nothing.
    bool apply(const match::command& given, std::string_view refusal = {});

    /// A reload that the debugger has just brought about is no news.
    void expect_reload() { reloads_seen_ = session_.reload_count(); }

    /// Whether the match is still paused where a breakpoint stopped it.
    bool is_at_breakpoint() const { return session_.paused() && stopped_at_ == session_.now(); }

private:
    struct choice {
        ai::tree tree;
        ai::node_id node;
    };

    void stepped(const match::match& played, bool seeking) override;
    void jumped(const match::match& played) override;
    void future_changed(const match::match& played) override;
    void restarted(const match::match& played) override;

    ai::attention watches(ai::entity self) const override;
    std::string name_of(ai::entity thing) const override { return actor_name(state(), thing); }
    void entered(const ai::node_event& event) override;
    void ticked(const ai::node_event& event, ai::status result, const ai::reason& why) override;
    void aborted(const ai::node_event& event, const ai::reason& why) override;

    void notice(const ai::node_event& event, node_moment moment);
    /// Runs through a recording that has just been opened, so that the timeline shows what is to come.
    void survey_future();
    void announce_reloads();

    match::session& session_;
    history past_;
    ai::journal journal_;
    /// The tree that the journal's last tick was of.
    std::optional<ai::tree> journal_tree_;
    breakpoint_list breakpoints_;
    notices news_;

    world::actor_id selected_ = world::actor_id::nobody;
    /// A restart, perhaps of an edited level, selects the NPC of this name again.
    std::string selected_name_;
    mutable std::optional<choice> chosen_;
    std::optional<breakpoint_hit> hit_;
    std::optional<world::tick> stopped_at_;
    std::size_t reloads_seen_;
};

} // namespace vigil::tools
