#pragma once

#include <vigil/ai/live_target.hpp>
#include <vigil/ai/tree_host.hpp>

namespace vigil::ai {

/// Any game's populations, for debugging and live editing. The game asks `may_tick` before each tick.
class population_target final : public live_target, public tree_host {
public:
    /// The host must outlive this.
    explicit population_target(host_ref host, namer names = {});
    ~population_target() override;

    /// Observes it from now on. It must outlive this, and stay where it is.
    void add(population& agents);
    /// Its populations, present and future.
    void add(community& agents);
    /// A population has one observer, so give this the one that it would have had, such as a recorder.
    void forward_to(observer* other) { other_ = other; }

    /// Takes in what has happened since the last call. Between ticks only.
    void update();
    /// False while it is paused, but for each tick that the user steps.
    bool may_tick();

    std::vector<entity> agents() const override { return order_; }
    std::string name_of(entity thing) const override;
    const branch_history& history() const override { return history_; }
    debug_clock clock() const override { return clock_; }
    bool paused() const override { return paused_; }
    void set_paused(bool paused) override;
    void step(int ticks) override { ticks_owed_ = std::max(ticks, 0); }

    agent_link find(entity self) const override;
    const_host_ref host() const override { return host_; }
    void force(entity self, node_id node, std::optional<status> result) override;
    bool set(entity self, key_id key, const json::value& written) override;

    const basic_catalogue& catalogue(const path& file) const override;
    json::value running_root(const path& file) const override;
    std::vector<path> running_trees() const override;
    json::diagnostics run(const json::file_texts& edited) override;
    path home_folder() const override;

    attention watches(entity self) const override;
    void entered_together(const node_batch& batch) override;
    void ticked_together(const node_batch& batch) override;
    void aborted(const node_event& event, const reason& why) override;
    void removed(const node_event& event) override;

private:
    struct member {
        /// An index into `populations`.
        std::size_t population = 0;
        agent_id agent;
    };

    std::vector<population*> populations() const;
    population& population_at(std::size_t index) const;
    void list_members();
    void add_to_history(entity self);
    /// With only the members that `other_` wants to hear of.
    node_batch for_other(node_batch batch) const;

    host_ref host_;

    namer names_;
    std::vector<population*> single_;
    std::vector<community*> communities_;
    observer* other_ = nullptr;

    /// Each population's agents when `members_` was made.
    std::vector<std::vector<agent_id>> listed_;
    std::map<entity, member> members_;
    std::vector<entity> order_;
    branch_history history_;
    /// Where in `order_` the history goes on.
    std::size_t next_sampled_ = 0;
    debug_clock clock_;
    bool has_ticked_ = false;
    bool paused_ = false;
    int ticks_owed_ = 0;
};

} // namespace vigil::ai
